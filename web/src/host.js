// All that the program asks of the page. The other half of each call is in `crates/platform/src/browser/`.
//
// Workers load this too, so no module that it names may touch the page as it loads.

export { showFailure, showProgram } from "./cover.js";
export { takeEvents } from "./events.js";
export { showKeyboard } from "./input.js";
export { cancelJob, startJob } from "./jobs.js";
export { copyLink, noteBattle, showFragment, siteAddress } from "./links.js";
export { releaseLock, takeLock } from "./locks.js";
export { closeSocket, openSocket, sendOnSocket, takeSocketEvents } from "./socket.js";
export { filesIn, isStorageFailing, modifiedAt, readFile, removeFile, renameFile, writeFile } from "./storage.js";
export { chooseFile, download } from "./transfer.js";
export { takeUpdate } from "./updates.js";

export function cores() {
  return navigator.hardwareConcurrency ?? 2;
}

export function isApple() {
  return /Mac|iPhone|iPad/.test(navigator.userAgent);
}

export function hasProbe() {
  return new URLSearchParams(location.search).has("probe");
}

/** @param {string} json */
export function tellProbe(json) {
  Object.assign(window, { probe: json });
}
