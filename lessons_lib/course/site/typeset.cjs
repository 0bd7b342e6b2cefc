// Reads [[source, isDisplayed], …] and writes the formulas' HTML. The argument is KaTeX's folder.
const katex = require(process.argv[2]);
const formulas = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
const macros = {};

function draw([source, displayMode]) {
  try {
    const html = katex.renderToString(source, { displayMode, macros, globalGroup: true, strict: false });
    // A formula wider than a phone scrolls, and what scrolls must be within the keyboard's reach.
    return displayMode ? `<span class="formula" tabindex="0">${html}</span>` : html;
  } catch (error) {
    console.error(`cannot typeset $${source.trim()}$: ${error.rawMessage}`);
    process.exit(1);
  }
}

console.log(JSON.stringify(formulas.map(draw)));
