// Working offline, and changing to a new version only when the player is ready.

import { isRunning } from "./cover.js";
import { send } from "./events.js";
import { whenStored } from "./storage.js";

/** @type {ServiceWorkerRegistration | undefined} */
let registration;

/** A site without HTTPS has no service worker, and nor has a browser that refuses storage. */
export async function watchForUpdates() {
  try {
    registration = await navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" });
  } catch {
    return;
  }
  const watchInstalling = () => registration?.installing?.addEventListener("statechange", offerUpdate);
  registration.addEventListener("updatefound", watchInstalling);
  watchInstalling();
  offerUpdate();
  // An installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration?.update().catch(() => {});
  });
}

function offerUpdate() {
  if (!registration?.waiting || !registration.active) return;
  send({ kind: "update-ready" });
  // A version that cannot start cannot offer the next, so the next is what a reload gives.
  if (!isRunning()) registration.waiting.postMessage("take over");
}

export async function takeUpdate() {
  await whenStored();
  if (!registration?.waiting) return location.reload();
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  registration.waiting.postMessage("take over");
}
