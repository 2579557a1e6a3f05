// Loading the program, and opening its window.

import init, { answerCall, openWindow, wake } from "./adelante.js";
import { showFailure, showProgress } from "./cover.js";
import { connect } from "./events.js";
import { listenToInput } from "./input.js";
import { prepareWorkers } from "./jobs.js";
import { forgetBattle, listenToLinks } from "./links.js";
import { findLocks } from "./locks.js";
import { openStorage } from "./storage.js";
import { listenToDrops } from "./transfer.js";
import { watchForUpdates } from "./updates.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("table"));

/** What this browser lacks, as a sentence. */
function findLack() {
  if (location.protocol === "file:") return "Adelante must come from a web server, and cannot be opened as a file.";
  if (!window.WebAssembly || !window.DecompressionStream) return "This browser is too old for Adelante. Please update it.";
  const trial = document.createElement("canvas").getContext("webgl2");
  if (!trial) {
    return "Adelante needs WebGL2, which this browser lacks or has switched off. " +
      "Switch on graphics acceleration in its settings, or try another browser.";
  }
  const hasFloats = trial.getExtension("EXT_color_buffer_float") ?? trial.getExtension("EXT_color_buffer_half_float");
  trial.getExtension("WEBGL_lose_context")?.loseContext();
  return hasFloats ? undefined : "This device’s WebGL2 cannot draw in floating-point colour, which Adelante needs.";
}

/** It is gzipped already, and named so that no host will pack or unpack it again. */
async function fetchProgram() {
  const response = await fetch(new URL("program.bin", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the site answered ${response.status}`);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      received += chunk.length;
      showProgress(received, Number(canvas.dataset.bytes));
      controller.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

function watchForFailure() {
  canvas.addEventListener("webglcontextlost", () => {
    showFailure("The browser has taken the graphics card away from Adelante, as it may when memory is short.");
  });
  /** @param {unknown} error */
  const stop = (error) => {
    if (!(error instanceof WebAssembly.RuntimeError)) return;
    // Taking the same battle up unasked might fail in the same way.
    forgetBattle();
    showFailure("Adelante has stopped, through a fault of its own.");
  };
  addEventListener("error", (event) => stop(event.error));
  addEventListener("unhandledrejection", (event) => stop(event.reason));
}

async function start() {
  const [program] = await Promise.all([fetchProgram(), openStorage(), findLocks()]);
  await init({ module_or_path: program });
  connect({ wake, answerCall });
  prepareWorkers(program);
  watchForFailure();
  listenToInput(canvas);
  listenToDrops();
  listenToLinks();
  openWindow();
}

const lack = findLack();
if (lack) {
  showFailure(lack);
} else {
  start()
    .catch((error) => showFailure(`Adelante could not be loaded: ${error.message ?? error}.`))
    .finally(watchForUpdates);
}
