// The WebSocket of a battle over a link, which connects again whenever it is lost.
// `crates/net/src/socket.rs` does the same on a desktop.

import { wake } from "./events.js";

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 4000;
/** A ping goes out this often. A connection that has been silent from one until the next is dead. */
const HEARTBEAT = 15_000;
const PING = JSON.stringify("Ping");

/** @typedef {"Opened" | {Frame: string} | {Lost: null}} SocketEvent */

/** @type {SocketEvent[]} */
const waiting = [];
/** @type {WebSocket | undefined} */
let socket;
/** The heartbeat, or else the wait before the next try. @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {string} url */
export function openSocket(url) {
  closeSocket();
  connect(url, FIRST_PAUSE);
}

export function closeSocket() {
  hangUp();
  waiting.length = 0;
}

/** @param {string} message */
export function sendOnSocket(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(message);
}

export function takeSocketEvents() {
  return JSON.stringify(waiting.splice(0));
}

/**
 * @param {string} url
 * @param {number} pause Before the next try, if this one fails at once.
 */
function connect(url, pause) {
  const began = performance.now();
  let hasHeard = true;
  const tryAgain = () => {
    hangUp();
    report({ Lost: null });
    const wait = performance.now() - began > LONGEST_PAUSE ? FIRST_PAUSE : pause;
    timer = setTimeout(() => connect(url, Math.min(wait * 2, LONGEST_PAUSE)), wait);
  };
  socket = new WebSocket(url);
  socket.onopen = () => report("Opened");
  socket.onclose = tryAgain;
  socket.onmessage = ({ data }) => {
    hasHeard = true;
    if (typeof data === "string") report({ Frame: data });
  };
  timer = setInterval(() => {
    if (!hasHeard) return tryAgain();
    hasHeard = false;
    sendOnSocket(PING);
  }, HEARTBEAT);
}

function hangUp() {
  clearTimeout(timer);
  if (socket) socket.onopen = socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = undefined;
}

/** @param {SocketEvent} event */
function report(event) {
  waiting.push(event);
  wake();
}
