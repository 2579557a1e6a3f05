// The page that covers the program while it loads, or once it has failed.

import { isStorageFailing, newestAutosave } from "./storage.js";
import { download } from "./transfer.js";

let isShown = false;
let hasFailed = false;

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {number} received
 * @param {number} total
 */
export function showProgress(received, total) {
  if (hasFailed) return;
  const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
  element("progress").setAttribute("value", String(received / total));
  element("message").textContent =
    received < total ? `Unpacking the armies: ${megabytes(received)} of ${megabytes(total)} MB` : "Setting out the table…";
}

export function showProgram() {
  isShown = true;
  element("cover").hidden = !hasFailed;
  element("table").focus();
}

export function isRunning() {
  return isShown && !hasFailed;
}

/**
 * Only the first failure is told, since the rest follow from it.
 * @param {string} text
 */
export function showFailure(text) {
  if (hasFailed) return;
  hasFailed = true;
  const autosave = isShown ? newestAutosave() : undefined;
  const isAtRisk = autosave && isStorageFailing();
  let advice = autosave ? " Every order is autosaved, so reload to go on." : "";
  if (isAtRisk) {
    advice = " The browser has not stored your battle, so download it before you reload.";
    element("rescue").onclick = () => download("rescued.adelante", autosave);
  }
  element("message").textContent = text + advice;
  element("rescue").hidden = !isAtRisk;
  element("reload").onclick = () => location.reload();
  element("reload").hidden = false;
  element("progress").hidden = true;
  element("cover").hidden = false;
}
