// Has a Pyodide compile its own standard library, which it would otherwise do at every visit.
const fs = require("node:fs");
const { pathToFileURL } = require("node:url");
const [, distribution, target] = process.argv.slice(2);

import(pathToFileURL(`${distribution}/pyodide.mjs`)).then(async ({ loadPyodide }) => {
  const pyodide = await loadPyodide({ indexURL: distribution });
  pyodide.runPython(fs.readFileSync(`${__dirname}/stdlib_bytecode.py`, "utf8"));
  fs.writeFileSync(target, pyodide.FS.readFile("compiled.zip"));
});
