// numpy and the library as files for Python. The browser keeps them for every lesson, with the
// bytecode that Python compiles from them.

import { unzipSync } from "fflate";
import { keep, recall } from "./cache.js";
import { download } from "./network.js";

const UNUSED = /\/tests\/|\/$|\.(pyi|h|a|js|css)$/;
const MODIFIED = 1e12; // any fixed time: bytecode is good while its source's time is unchanged

let files, version; // the files are by their path in site-packages

// `loadPackage` would also unpack numpy's tests, and compile all 20 of its libraries at once.
export async function packageFiles(wheels) {
  version = wheels.join();
  if ((files = await recall("files", version))) return files;
  const unzip = async (wheel) => {
    const bytes = new Uint8Array(await (await download(wheel)).arrayBuffer());
    return unzipSync(bytes, { filter: ({ name }) => !UNUSED.test(name) });
  };
  return (files = Object.assign({}, ...(await Promise.all(wheels.map(unzip)))));
}

// `own` has the lesson's data files, as [name, bytes].
export function installFiles(pyodide, packages, own) {
  const write = (folder, [name, bytes]) => {
    const path = `${folder}/${name}`;
    pyodide.FS.mkdirTree(pyodide.PATH.dirname(path));
    pyodide.FS.writeFile(path, bytes, { canOwn: true });
    pyodide.FS.utime(path, MODIFIED, MODIFIED);
  };
  const folder = sitePackages(pyodide);
  for (const file of Object.entries(packages)) write(folder, file);
  for (const file of own) write(pyodide.FS.cwd(), file);
}

export async function keepBytecode(pyodide) {
  const { FS, PATH } = pyodide;
  const root = sitePackages(pyodide);
  const count = Object.keys(files).length;
  for (const folder of new Set(
    Object.keys(files).map((name) => `${PATH.dirname(name)}/__pycache__`),
  )) {
    if (!FS.analyzePath(`${root}/${folder}`).exists) continue;
    for (const name of FS.readdir(`${root}/${folder}`).filter((name) => name.endsWith(".pyc"))) {
      files[`${folder}/${name}`] ??= FS.readFile(`${root}/${folder}/${name}`);
    }
  }
  if (Object.keys(files).length > count) await keep("files", version, files);
}

const sitePackages = (pyodide) => pyodide.runPython("import site; site.getsitepackages()[0]");
