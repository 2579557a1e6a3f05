// The workers that do the program's long jobs. Each has its own copy of the program.

import { answer, send } from "./events.js";

/** @typedef {{call: number, pool: string, workers: number, name: string, request: Uint8Array<ArrayBuffer>}} Job */

/** In milliseconds: a job that is called off has this long to end, since a new worker is slow to start. */
const GRACE = 500;
const RETRY_TIME = 3000;

/** @type {WebAssembly.Module} */
let program;
/** @type {Job[]} */
let waiting = [];
/** @type {Worker[]} */
const idle = [];
/** @type {Map<Worker, Job>} */
const busy = new Map();

/** @param {WebAssembly.Module} compiled */
export function prepareWorkers(compiled) {
  program = compiled;
}

/**
 * @param {number} call
 * @param {string} pool
 * @param {number} workers How many of that pool's jobs may run at once.
 * @param {string} name
 * @param {Uint8Array} request It is in the program's memory, and so is copied.
 */
export function startJob(call, pool, workers, name, request) {
  waiting.push({ call, pool, workers, name, request: request.slice() });
  dispatch();
}

/** @param {number} call */
export function cancelJob(call) {
  waiting = waiting.filter((job) => job.call !== call);
  setTimeout(() => {
    for (const [worker, job] of busy) if (job.call === call) dismiss(worker);
  }, GRACE);
}

function dispatch() {
  for (const job of [...waiting]) {
    if ([...busy.values()].filter((other) => other.pool === job.pool).length >= job.workers) continue;
    waiting.splice(waiting.indexOf(job), 1);
    const worker = idle.pop() ?? hire();
    busy.set(worker, job);
    worker.postMessage({ name: job.name, request: job.request });
  }
}

function hire() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.postMessage({ program });
  worker.onerror = () => retry(worker);
  worker.onmessage = (/** @type {MessageEvent<Uint8Array | undefined>} */ { data }) => {
    const job = busy.get(worker);
    // A program that has panicked cannot be used again.
    if (!data || !job) return dismiss(worker);
    answer(job.call, data);
    busy.delete(worker);
    idle.push(worker);
    dispatch();
  };
  return worker;
}

/**
 * A worker that cannot start has not tried its job. To give that up would make the computer pass its go.
 * @param {Worker} worker
 */
function retry(worker) {
  send({ kind: "trouble", text: "The computer cannot work, as the site is out of reach or memory is short. It will keep trying." });
  setTimeout(() => {
    const job = busy.get(worker);
    if (job) waiting.unshift(job);
    busy.delete(worker);
    dismiss(worker);
  }, RETRY_TIME);
}

/** @param {Worker} worker */
function dismiss(worker) {
  const job = busy.get(worker);
  worker.terminate();
  busy.delete(worker);
  if (job) answer(job.call);
  dispatch();
}
