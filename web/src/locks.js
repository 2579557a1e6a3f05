// Claims on names, so that one tab does not take another's unsaved scenario for abandoned.
//
// A browser has locks only for a secure site. Without them, every claim succeeds.

/** Those that other tabs had as this one loaded, which is when the program asks. @type {Set<string | undefined>} */
let othersLocks = new Set();
/** @type {Map<string, (value?: unknown) => void>} */
const releases = new Map();

export async function findLocks() {
  const found = await navigator.locks?.query().catch(() => undefined);
  othersLocks = new Set(found?.held?.map((lock) => lock.name));
}

/** @param {string} name */
export function takeLock(name) {
  if (othersLocks.has(name)) return false;
  const released = new Promise((release) => releases.set(name, release));
  navigator.locks?.request(name, () => released).catch(console.warn);
  return true;
}

/** @param {string} name */
export function releaseLock(name) {
  releases.get(name)?.();
  releases.delete(name);
}
