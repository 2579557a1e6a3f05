// Files coming into the browser, and going out of it.

import { answer, send } from "./events.js";
import { holdFile } from "./storage.js";

/** No save, scenario or map that the program takes is larger. */
const MAX_MEGABYTES = 100;
/** In milliseconds: long enough for a browser to ask where a download should go. */
const DOWNLOAD_TIME = 600_000;

/**
 * Returns its path, or else tells the player why it has none.
 * @param {File} file
 */
async function takeFile(file) {
  try {
    if (file.size > MAX_MEGABYTES << 20) throw new Error(`it is larger than ${MAX_MEGABYTES} MB`);
    return holdFile(file.name, new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    send({ kind: "trouble", text: `${file.name} cannot be opened: ${/** @type {Error} */ (error).message}` });
    return undefined;
  }
}

/** @param {number} call */
export function chooseFile(call) {
  document.getElementById("chooser")?.remove();
  const chooser = Object.assign(document.createElement("input"), { id: "chooser", type: "file", hidden: true });
  chooser.oncancel = () => answer(call);
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    const path = file && (await takeFile(file));
    answer(call, path ? new TextEncoder().encode(path) : undefined);
  };
  // Safari forgets one that is not in the page.
  document.body.append(chooser);
  chooser.click();
}

export function listenToDrops() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    const path = file && (await takeFile(file));
    if (path) send({ kind: "dropped", path });
  });
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}
