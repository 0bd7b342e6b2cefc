// Starts Pyodide: afresh the first time, and later from a snapshot of its memory.

import { keep, recall } from "./cache.js";

let fresh; // the snapshot and its version, until they are kept

export async function startPyodide(folder, lock, stdlib) {
  const version = `${folder} ${stdlib}`;
  const [{ loadPyodide }, snapshot] = await Promise.all([
    import(`${folder}pyodide.mjs`),
    recall("snapshot", version),
  ]);
  const options = {
    indexURL: folder,
    packageBaseUrl: folder,
    lockFileContents: lock,
    stdLibURL: stdlib,
  };
  // Pyodide calls snapshots experimental, and refuses one from another of its builds.
  const restored =
    snapshot && (await loadPyodide({ ...options, _loadSnapshot: snapshot }).catch(() => null));
  if (restored) {
    restored.runPython("import random; random.seed()"); // or each visit would draw the same numbers
    return restored;
  }
  const pyodide = await loadPyodide({ ...options, _makeSnapshot: true });
  fresh = [version, pyodide.makeMemorySnapshot()];
  return pyodide;
}

export async function keepSnapshot() {
  if (fresh) await keep("snapshot", ...fresh);
  fresh = null;
}
