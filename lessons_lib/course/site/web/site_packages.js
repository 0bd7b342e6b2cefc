// numpy and the library as files for Python. The browser keeps them for every lesson, with the
// bytecode that Python compiles from them, which halves the work of a later visit.

import { unzipSync } from "fflate";
import { download } from "./network.js";

const UNUSED = /\/tests\/|\/$|\.(pyi|h|a|js|css)$/;
const MODIFIED = 1e12; // any fixed time: bytecode is good while its source's time is unchanged

let files; // by their path in site-packages

// `loadPackage` would also unpack numpy's tests, and compile all 20 of its libraries at once.
export async function packageFiles(version, wheels) {
  const kept = await inStore("readonly", (store) => store.get("files"));
  if (kept?.version === version) return (files = kept.files);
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

export async function keepBytecode(pyodide, version) {
  const { FS, PATH } = pyodide;
  const root = sitePackages(pyodide);
  const count = Object.keys(files).length;
  for (const folder of new Set(Object.keys(files).map((name) => `${PATH.dirname(name)}/__pycache__`))) {
    if (!FS.analyzePath(`${root}/${folder}`).exists) continue;
    for (const name of FS.readdir(`${root}/${folder}`).filter((name) => name.endsWith(".pyc"))) {
      files[`${folder}/${name}`] ??= FS.readFile(`${root}/${folder}/${name}`);
    }
  }
  if (Object.keys(files).length === count) return;
  await inStore("readwrite", (store) => store.put({ version, files }, "files"));
}

const sitePackages = (pyodide) => pyodide.runPython("import site; site.getsitepackages()[0]");

// The result of a request to IndexedDB, or nothing if the browser refuses: it is only a cache.
function inStore(mode, ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(`lessons ${new URL("..", location).pathname}`);
    opening.onupgradeneeded = () => opening.result.createObjectStore("python");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = reject;
  })
    .then((database) => {
      const transaction = database.transaction("python", mode);
      const request = ask(transaction.objectStore("python"));
      database.close();
      return new Promise((resolve, reject) => {
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = reject;
      });
    })
    .catch(() => undefined);
}
