// What outlasts the page, in IndexedDB: saves, and Python's bytecode. Where that is forbidden, nothing does.

import { filesUnder, writeFiles } from "./bundles.js";

const SAVES = "/saves";
// Runtimes whose bytecode is kept. Each takes a few megabytes.
const RUNTIMES_KEPT = 3;

const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export async function openDatabase() {
  try {
    const request = indexedDB.open("ecsgame", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("saves", { keyPath: "path" });
      request.result.createObjectStore("bytecode", { keyPath: "runtime" }).createIndex("made", "made");
    };
    return await answer(request);
  } catch (error) {
    console.warn(`This browser keeps no saves: ${error}`);
    return null;
  }
}

export async function storedBytecode(database, runtime) {
  const store = database?.transaction("bytecode").objectStore("bytecode");
  return (store && (await answer(store.get(runtime)).catch(() => null)))?.files ?? [];
}

export async function storeBytecode(database, runtime, FS, folders, known) {
  const paths = folders.flatMap((it) => [...filesUnder(FS, it)]).filter((path) => path.endsWith(".pyc"));
  if (!database || paths.length <= known) return;
  const store = database.transaction("bytecode", "readwrite").objectStore("bytecode");
  store.put({ runtime, made: Date.now(), files: paths.map((path) => [path, FS.readFile(path)]) });
  const byAge = await answer(store.index("made").getAllKeys()).catch(() => []);
  for (const old of byAge.slice(0, -RUNTIMES_KEPT)) store.delete(old);
}

// Mirrors Python's folder of saves. Only what has changed is written, as other games and tabs share it.
export class Saves {
  #stamps = new Map();

  constructor(database, FS, onTrouble) {
    Object.assign(this, { database, FS, onTrouble });
    FS.mkdirTree(SAVES);
  }

  async load() {
    if (!this.database) return;
    const store = this.database.transaction("saves").objectStore("saves");
    const records = await answer(store.getAll());
    const changed = new Set(this.#changes().flat());
    const files = records.filter(({ path }) => !changed.has(path)).map(({ path, data }) => [path, data]);
    writeFiles(this.FS, files);
    for (const [path] of files) this.#stamps.set(path, this.#stamp(path));
  }

  store() {
    const [written, removed] = this.#changes();
    if (!written.length && !removed.length) return;
    for (const path of written) this.#stamps.set(path, this.#stamp(path));
    for (const path of removed) this.#stamps.delete(path);
    if (!this.database) return this.onTrouble();
    const transaction = this.database.transaction("saves", "readwrite");
    const store = transaction.objectStore("saves");
    for (const path of written) store.put({ path, data: this.FS.readFile(path) });
    for (const path of removed) store.delete(path);
    transaction.onabort = this.onTrouble;
    transaction.commit();
  }

  #changes() {
    const present = new Set(filesUnder(this.FS, SAVES));
    return [
      [...present].filter((path) => this.#stamps.get(path) !== this.#stamp(path)),
      [...this.#stamps.keys()].filter((path) => !present.has(path)),
    ];
  }

  #stamp(path) {
    const { ino, mtime, size } = this.FS.stat(path);
    return `${ino} ${+mtime} ${size}`;
  }
}
