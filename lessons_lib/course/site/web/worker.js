// Python, in a thread of its own. python.js is the page's end of the line.

import { keepSnapshot, startPyodide } from "./interpreter.js";
import { download } from "./network.js";
import { installFiles, keepBytecode, packageFiles } from "./site_packages.js";

const START = `
import sys
sys.dont_write_bytecode = False
from lessons_lib.course.site.host.session import start
start`;

let pyodide, session, sources, unfetched;

const actions = {
  async start({ pyodide: folder, stdlib, library, atStart, onDemand, files, base }) {
    const address = (path) => new URL(path, base).href;
    const lock = download(address(`${folder}pyodide-lock.json`)).then((file) => file.json());
    const starting = startPyodide(address(folder), lock, address(stdlib));
    const installing = lock.then(({ packages }) => {
      return packageFiles(
        [...atStart.map((name) => folder + packages[name].file_name), library].map(address),
      );
    });
    const data = Object.entries(files).map(async ([name, path]) => {
      return [name, new Uint8Array(await (await download(address(path))).arrayBuffer())];
    });
    let installed, own;
    [pyodide, installed, ...own] = await Promise.all([starting, installing, ...data]);
    installFiles(pyodide, installed, own);
    for (const name of atStart) pyodide.loadedPackages[name] = "default channel";

    sources = {};
    for (const [name, { imports }] of Object.entries((await lock).packages)) {
      for (const module of imports) sources[module] = [name];
    }
    for (const [module, wheels] of Object.entries(onDemand)) sources[module] = wheels.map(address);
    unfetched = pyodide.toPy(new Set(Object.keys(sources)));
    session = pyodide.runPython(START)(unfetched);
  },

  request: (message) => session.request(message),

  async load(module) {
    const errors = [];
    await pyodide.loadPackage(sources[module], {
      messageCallback() {},
      errorCallback: (error) => errors.push(error),
    });
    if (errors.length) throw new Error(errors.join(" "));
    unfetched.discard(module);
  },

  prepareNextVisit: () => keepBytecode(pyodide).then(keepSnapshot),
};

onmessage = async ({ data: { id, action, argument } }) => {
  try {
    postMessage({ id, value: await actions[action](argument) });
  } catch (error) {
    postMessage({ id, error: String(error) });
  }
};
