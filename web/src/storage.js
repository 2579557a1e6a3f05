// The program's files. All are held in memory, where it can read them without waiting, and are stored in IndexedDB.
//
// Each frame's changes are one transaction, so an old autosave goes only if the new one is stored. Changes that fail are
// tried again with the next. Tabs tell each other what they have stored.

import { send } from "./events.js";

/** @typedef {{bytes: Uint8Array<ArrayBuffer>, modified: number}} StoredFile */

const FILES = "files";
/** The player is told of every failure to store one of these, since he has just been told that it is saved. */
const SAVED_BY_HAND = /^(saves|scenarios)\//;
/** The editor's unsaved work may be traced over one, so it is kept while there is any, and for a day. */
const PICTURE = /\.(png|jpe?g)$/i;
const PICTURE_LIFE = 24 * 60 * 60 * 1000;

/** @type {Map<string, StoredFile>} */
const files = new Map();
/** The paths that differ from what is stored, each with the number of its latest change. @type {Map<string, number>} */
const unstored = new Map();
let changes = 0;
let isDue = false;
let hasSavedByHand = false;
let isFailing = false;
let hasReadStore = false;
/** @type {Promise<unknown>} */
let latestWrite = Promise.resolve();
/** @type {IDBDatabase | undefined} */
let database;
/** @type {BroadcastChannel | undefined} */
let otherTabs;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openDatabase() {
  const opening = indexedDB.open("adelante", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
  const opened = await resultOf(opening);
  // A tablet may close it while the tab is in the background.
  opened.onclose = () => (database = undefined);
  return opened;
}

export async function openStorage() {
  addEventListener("beforeunload", (event) => {
    if (isFailing && [...unstored.keys()].some((path) => path.includes("/"))) event.preventDefault();
  });
  try {
    otherTabs = new BroadcastChannel("adelante files");
    otherTabs.onmessage = (message) => takeChanges(message.data);
    database = await openDatabase();
    const store = database.transaction(FILES).objectStore(FILES);
    const [paths, contents] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    takeChanges(paths.map((path, place) => [String(path), contents[place]]));
    hasReadStore = true;
    removeOldPictures();
  } catch (error) {
    return reportFailure(error);
  }
  // Firefox and Safari refuse this in a private window. Chromium gives no sign of one.
  navigator.storage?.getDirectory?.().catch(() => {
    send({ kind: "not-stored", why: "This seems to be a private window, which forgets all that it stores." });
  });
}

/** @param {[string, StoredFile | undefined][]} stored */
function takeChanges(stored) {
  for (const [path, file] of stored) {
    if (unstored.has(path)) continue;
    if (file) files.set(path, file);
    else files.delete(path);
  }
}

/** @param {string} path */
function noteChange(path) {
  unstored.set(path, ++changes);
  if (isDue) return;
  isDue = true;
  latestWrite = Promise.resolve().then(storeChanges);
}

async function storeChanges() {
  isDue = false;
  const isByHand = hasSavedByHand;
  hasSavedByHand = false;
  try {
    database ??= await openDatabase();
    // Storage that failed at first may hold files of the same names, which the player has not been asked about.
    hasReadStore ||= (await resultOf(database.transaction(FILES).objectStore(FILES).count())) === 0;
    if (!hasReadStore) throw new Error("the stored files were never read");
    const begun = new Map(unstored);
    /** @type {[string, StoredFile | undefined][]} */
    const batch = [...begun.keys()].map((path) => [path, files.get(path)]);
    await commit(database.transaction(FILES, "readwrite"), batch);
    for (const [path, change] of begun) {
      if (unstored.get(path) === change) unstored.delete(path);
    }
    isFailing = false;
    otherTabs?.postMessage(batch);
    // Otherwise a browser that is short of room may clear it all. Some ask the player, so it waits for a reason.
    if (isByHand) navigator.storage?.persist?.();
  } catch (error) {
    if (!isFailing || isByHand) reportFailure(error);
  }
}

/**
 * @param {IDBTransaction} transaction
 * @param {[string, StoredFile | undefined][]} batch
 */
function commit(transaction, batch) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    const store = transaction.objectStore(FILES);
    // Writing comes first, so that nothing is deleted if it throws.
    for (const [path, file] of batch) if (file) store.put(file, path);
    for (const [path, file] of batch) if (!file) store.delete(path);
    // Unasked, it would wait for the page, which may be closing.
    transaction.commit();
  });
}

/** @param {unknown} error */
function reportFailure(error) {
  isFailing = true;
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const why = isFull ? "The browser’s storage is full." : "The browser refuses to store anything for this site.";
  send({ kind: "not-stored", why });
}

/** Resolves when every change so far has been stored, or has failed. */
export function whenStored() {
  return latestWrite;
}

export function isStorageFailing() {
  return isFailing;
}

/** @param {string} path */
export function readFile(path) {
  return files.get(path)?.bytes;
}

/** @param {string} path */
export function modifiedAt(path) {
  return files.get(path)?.modified;
}

/** @param {string} folder */
export function filesIn(folder) {
  return [...files.keys()].filter((path) => path.startsWith(`${folder}/`));
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes They are in the program's memory, and so are copied.
 */
export function writeFile(path, bytes) {
  files.set(path, { bytes: bytes.slice(), modified: Date.now() });
  hasSavedByHand ||= SAVED_BY_HAND.test(path);
  noteChange(path);
}

/** @param {string} path */
export function removeFile(path) {
  if (files.delete(path)) noteChange(path);
}

/**
 * @param {string} from
 * @param {string} to
 */
export function renameFile(from, to) {
  const file = files.get(from);
  if (!file) return;
  removeFile(from);
  files.set(to, file);
  noteChange(to);
}

/**
 * Holds a file from outside the browser, and returns its path. Only a picture outlasts the tab.
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function holdFile(name, bytes) {
  // A folder of its own keeps it from replacing another of that name.
  const path = `uploads/${Date.now()}/${name}`;
  files.set(path, { bytes, modified: Date.now() });
  if (PICTURE.test(name)) noteChange(path);
  return path;
}

function removeOldPictures() {
  if (filesIn("recovery").length > 0) return;
  for (const path of filesIn("uploads")) {
    if (Date.now() - (modifiedAt(path) ?? 0) > PICTURE_LIFE) removeFile(path);
  }
}

export function newestAutosave() {
  const newest = filesIn("autosaves").sort().at(-1);
  return newest === undefined ? undefined : readFile(newest);
}
