// What one visit leaves in the browser to speed up the next, to any lesson of the site.

export async function recall(name, version) {
  const kept = await inStore("readonly", (store) => store.get(name));
  return kept?.version === version ? kept.value : undefined;
}

export const keep = (name, version, value) =>
  inStore("readwrite", (store) => store.put({ version, value }, name));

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
