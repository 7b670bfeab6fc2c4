// Keeps the site for use offline. The build puts a line above this one that defines BUILD: its
// `page`, the `files` to keep, and those that the page keeps `onDemand`. Folders are named for
// their contents, so a kept file is never out of date.

const SITE = registration.scope;
const CACHE = `beamjudge:${SITE}`;
const PATIENCE_MILLISECONDS = 4000;
const address = (name) => new URL(name, SITE).href;
const OURS = new Set([...BUILD.files, ...BUILD.onDemand].map(address));

addEventListener("install", (event) => event.waitUntil(keepFiles()));
// A new build's worker waits until the old build's tabs are closed, so their files stay till then.
addEventListener("activate", (event) => event.waitUntil(dropOldFiles().then(() => clients.claim())));
addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.split(/[?#]/)[0];
  if (request.mode === "navigate" && [SITE, address("index.html")].includes(path)) {
    event.respondWith(newestPage(request.url));
  } else if (OURS.has(request.url)) {
    const kept = caches.match(request.url, { cacheName: CACHE, ignoreVary: true });
    event.respondWith(kept.then((response) => response ?? fetch(request)));
  }
});

async function keepFiles() {
  const cache = await caches.open(CACHE);
  // One at a time, to leave the connection free for the visitor.
  for (const url of BUILD.files.map(address)) {
    if (!(await cache.match(url, { ignoreVary: true }))) await cache.add(url);
  }
}

async function dropOldFiles() {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    if (!OURS.has(request.url)) await cache.delete(request);
  }
}

/** The host's page whenever it answers, so that a new build arrives with the next visit. */
async function newestPage(url) {
  const asking = fetch(url, { cache: "no-cache", redirect: "manual" }).catch(() => null);
  const waiting = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  const response = await Promise.race([asking, waiting]);
  if (response && response.status < 500) return response;
  return new Response(BUILD.page, { headers: { "content-type": "text/html; charset=utf-8" } });
}
