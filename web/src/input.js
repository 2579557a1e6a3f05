// The input that the canvas would miss or mistake: a tablet's keyboard, the clipboard, the wheel and the browser's own keys.

import { send } from "./events.js";

/** What Chromium and Safari call one notch of a mouse's wheel. */
const NOTCH = 120;
/** How many pixels of a trackpad's pinch double the zoom. */
const PINCH = 70;
/** The hidden field always holds this, so that there is something to rub out. */
const PADDING = " ".repeat(200);

let wantsKeyboard = false;
let typed = PADDING;

function field() {
  return /** @type {HTMLInputElement} */ (document.getElementById("typing"));
}

/** @param {HTMLCanvasElement} canvas */
export function listenToInput(canvas) {
  if (!matchMedia("(any-hover: hover)").matches) send({ kind: "touch-screen" });
  addEventListener("keydown", leaveToBrowser, { capture: true });
  addEventListener("wheel", (event) => readWheel(event, canvas), { capture: true, passive: false });
  addEventListener("paste", readPaste, { capture: true });
  listenToKeyboard(canvas);
  mendClipboard();
}

/**
 * The canvas would swallow these. Pasting is among them, as only the browser may read the clipboard.
 * @param {KeyboardEvent} event
 */
function leaveToBrowser(event) {
  const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
  const isPasting = event.shiftKey && event.key === "Insert";
  if (["F5", "F11", "F12"].includes(event.key) || isPasting || (isCommand && /^[lrv]$/i.test(event.key))) {
    event.stopImmediatePropagation();
  }
}

/** @param {ClipboardEvent} event */
function readPaste(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
  send({ kind: "pasted", text: event.clipboardData?.getData("text/plain") ?? "" });
}

/**
 * The program zooms a step for each line, and pans for pixels. A browser gives a wheel's notch as pixels, or as several lines.
 * @param {WheelEvent & {wheelDeltaY?: number}} event
 * @param {HTMLCanvasElement} canvas
 */
function readWheel(event, canvas) {
  if (event.target !== canvas || !event.isTrusted) return;
  const isInLines = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL;
  const notches = isInLines ? Math.sign(event.deltaY) : -(event.wheelDeltaY ?? 0) / NOTCH;
  const isWheel = event.deltaX === 0 && notches !== 0 && Number.isInteger(notches);
  if (!isWheel && !event.ctrlKey) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (isWheel) {
    const { clientX, clientY, ctrlKey, metaKey, shiftKey } = event;
    const deltaMode = WheelEvent.DOM_DELTA_LINE;
    canvas.dispatchEvent(new WheelEvent("wheel", { clientX, clientY, ctrlKey, metaKey, shiftKey, deltaMode, deltaY: notches }));
  } else {
    send({ kind: "pinched", factor: 2 ** (-event.deltaY / PINCH) });
  }
}

/** @param {HTMLCanvasElement} canvas */
function listenToKeyboard(canvas) {
  // A keyboard that suggests words rewrites what it has typed, so only the difference is passed on.
  field().addEventListener("input", () => {
    const before = [...typed];
    const after = [...field().value];
    let same = 0;
    while (same < before.length && before[same] === after[same]) same++;
    send({ kind: "typed", erased: before.length - same, text: after.slice(same).join("") });
    typed = field().value;
  });
  field().addEventListener("keydown", (event) => {
    if (event.key === "Enter") send({ kind: "entered" });
  });
  // An iPad raises its keyboard only in answer to a finger.
  canvas.addEventListener("pointerup", () => wantsKeyboard && showKeyboard(true));
  // The program would take it that its window had been left.
  const keepFocus = (/** @type {FocusEvent} */ event) => {
    if (event.target === canvas && event.relatedTarget === field()) event.stopImmediatePropagation();
  };
  addEventListener("blur", keepFocus, { capture: true });
}

/** @param {boolean} isWanted */
export function showKeyboard(isWanted) {
  wantsKeyboard = isWanted;
  // The program is in the middle of a frame, and must not be sent the canvas's events.
  queueMicrotask(() => {
    if (!isWanted) return document.getElementById("table")?.focus();
    field().value = typed = PADDING;
    field().focus();
    field().setSelectionRange(PADDING.length, PADDING.length);
  });
}

/** A site without HTTPS has no clipboard, and Safari may refuse it. Then the text is shown, to be copied by hand. */
function mendClipboard() {
  const own = navigator.clipboard;
  const writeText = async (/** @type {string} */ text) => {
    try {
      await own.writeText(text);
    } catch {
      setTimeout(() => prompt("Copy this:", text));
    }
  };
  Object.defineProperty(navigator, "clipboard", { value: { writeText } });
}
