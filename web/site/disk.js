// The player's files. All are in memory, where the program can read and write them at once. Those
// in Galloper's own folder are kept in IndexedDB too, and passed on to its other tabs.

const HOME = "/galloper";
const STORE = "files";

/** Each is `{ bytes, written }`, by its path. */
const files = new Map();
/** The changes that IndexedDB does not yet have. A file that has been removed is `null`. */
const unkept = new Map();
const otherTabs = new BroadcastChannel("galloper");
/** Fires "kept" and "refused", the second with its `error`. */
export const storage = new EventTarget();
let database;
/** Nothing is written unless what was there has been read, for it might be written over. */
let isRead = false;
/** The changes that have been made since IndexedDB was last given any. */
const fresh = [];

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const refused = (error) => storage.dispatchEvent(new ErrorEvent("refused", { error }));

async function connect() {
  const opening = indexedDB.open("galloper", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  database = await settled(opening);
  database.onclose = () => (database = undefined);
}

function take(changes) {
  for (const [path, file] of changes) {
    if (file) files.set(path, file);
    else files.delete(path);
  }
}

export async function openDisk() {
  otherTabs.onmessage = ({ data }) => take(data.filter(([path]) => !unkept.has(path)));
  try {
    await connect();
    const store = database.transaction(STORE).objectStore(STORE);
    const [paths, kept] = await Promise.all([store.getAllKeys(), store.getAll()].map(settled));
    take(paths.map((path, index) => [path, kept[index]]));
    isRead = true;
  } catch (error) {
    refused(error);
  }
}

// All the changes go in one transaction, so an old autosave is never removed unless the new one is
// kept. Changes that are refused are tried again with the next.
async function keep() {
  const latest = fresh.splice(0);
  try {
    if (!isRead) throw new Error("The files that are kept could not be read");
    if (!database) await connect();
    // A full store takes a transaction only if it has nothing but removals.
    if (latest.every(([, file]) => !file)) await commit(latest);
    const changes = [...unkept];
    await commit(changes);
    for (const [path, file] of changes) {
      if (unkept.get(path) === file) unkept.delete(path);
    }
    otherTabs.postMessage(changes);
    storage.dispatchEvent(new Event("kept"));
  } catch (error) {
    refused(error);
  }
}

function commit(changes) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, "readwrite");
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    const store = transaction.objectStore(STORE);
    // A write that throws is caught before anything has been removed.
    for (const [path, file] of changes) if (file) store.put(file, path);
    for (const [path, file] of changes) if (!file) store.delete(path);
    transaction.commit();
  });
}

function change(path, file) {
  take([[path, file]]);
  if (!path.startsWith(`${HOME}/`)) return;
  unkept.set(path, file);
  if (fresh.push([path, file]) === 1) queueMicrotask(keep);
}

export const home = () => HOME;
export const paths = () => [...files.keys()];
export const size = (path) => files.get(path)?.bytes.length;
export const written = (path) => files.get(path)?.written;
export const read = (path, most) => files.get(path)?.bytes.subarray(0, most);
export const isAllKept = () => unkept.size === 0;

// The program lends its own memory, so the bytes are copied.
export function write(path, bytes) {
  change(path, { bytes: bytes.slice(), written: Date.now() });
}

export function remove(path) {
  const wasThere = files.has(path);
  if (wasThere) change(path, null);
  return wasThere;
}
