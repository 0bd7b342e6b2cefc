// Reads [[source, isDisplayed], …] and writes the formulas' HTML.
const [packages] = process.argv.slice(2);
const katex = require(`${packages}/katex`);
const formulas = JSON.parse(require("node:fs").readFileSync(0, "utf8"));

import("../web/formula.mjs").then(({ formulaHtml }) => {
  const macros = {};
  const draw = ([source, isDisplayed]) => {
    try {
      return formulaHtml(katex, source, isDisplayed, { macros, globalGroup: true });
    } catch (error) {
      console.error(`cannot typeset $${source.trim()}$: ${error.rawMessage}`);
      process.exit(1);
    }
  };
  console.log(JSON.stringify(formulas.map(draw)));
});
