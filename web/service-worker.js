// Keeps one version of the site whole, so that it works offline. `scripts/web` fills in the names.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const FOLDER = "@FOLDER@";
const FILES = "@FILES@".split(" ");
// One host may have several copies of the site.
const PREFIX = `adelante ${worker.registration.scope} `;
const CACHE = PREFIX + FOLDER;

async function install() {
  // The page has just fetched the folder's files, whose names change with them. The rest may be stale in the browser's cache.
  const requests = FILES.map((file) => new Request(file, { cache: file.startsWith(FOLDER) ? "force-cache" : "reload" }));
  const responses = await Promise.all(requests.map((request) => fetch(request)));
  const page = await responses[FILES.indexOf("./")].clone().text();
  // A site that is half way through being uploaded is left for the next visit.
  if (!responses.every((response) => response.ok) || !page.includes(FOLDER)) throw new Error("the site is not whole");
  const cache = await caches.open(CACHE);
  await Promise.all(responses.map((response, place) => cache.put(FILES[place], response)));
}

async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  // The last version stays, since a tab that is still running it loads it again for each worker.
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.split(/[?#]/)[0].replace(/\/index\.html$/, "/");
  const own = await caches.match(address, { cacheName: CACHE, ignoreVary: true });
  return own ?? (await caches.match(address, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
