// The service worker. It keeps one whole version of the site, and serves that until the player
// takes up the next or closes every tab. The build puts `VERSION` and `FILES` before this.

const FAMILY = `galloper ${registration.scope} `;
const CACHE = FAMILY + VERSION;

addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

addEventListener("message", () => skipWaiting());

addEventListener("activate", (event) => event.waitUntil(forgetOtherVersions()));

addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

async function forgetOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

// The page is kept under its folder's name, for some hosts redirect `index.html` to that.
async function answer(request) {
  const address = request.url.replace(/index\.html(?=$|[?#])/, "");
  return (await caches.match(address, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}
