// The way from the page to the program.

/**
 * `crates/platform/src/browser/events.rs` says what each means.
 * @typedef {{kind: "link", fragment: string} | {kind: "reloaded", tag: number} | {kind: "dropped", path: string}
 *   | {kind: "typed", erased: number, text: string} | {kind: "pasted" | "trouble", text: string}
 *   | {kind: "pinched", factor: number} | {kind: "not-stored", why: string}
 *   | {kind: "entered" | "touch-screen" | "update-ready"}} PageEvent
 * @typedef {{wake: () => void, answerCall: (call: number, bytes?: Uint8Array) => void}} Program
 */

/** @type {PageEvent[]} */
const waiting = [];
/** @type {Program | undefined} */
let program;

/** @param {Program} loaded */
export function connect(loaded) {
  program = loaded;
}

/** @param {PageEvent} event */
export function send(event) {
  waiting.push(event);
  wake();
}

export function wake() {
  // The program may be in the middle of a call to the page.
  queueMicrotask(() => program?.wake());
}

/**
 * @param {number} call
 * @param {Uint8Array} [bytes] Absent if the call came to nothing.
 */
export function answer(call, bytes) {
  queueMicrotask(() => program?.answerCall(call, bytes));
}

export function takeEvents() {
  // Half of an emoji is not text to Rust, and would spoil the whole list.
  const mended = (/** @type {string} */ _key, /** @type {unknown} */ value) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "") : value;
  return JSON.stringify(waiting.splice(0), mended);
}
