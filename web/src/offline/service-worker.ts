// Keeps one whole release on the device, and serves the page from it.

declare const self: ServiceWorkerGlobalScope;
declare const RELEASE: { id: string; files: string[] };

// Several copies of the site may share an origin.
const PREFIX = `battleodds ${self.registration.scope} `;
const CACHE = PREFIX + RELEASE.id;
const NAMED_BY_CONTENT = /^(assets\/|runtime-)/;

async function store(): Promise<void> {
  const cache = await caches.open(CACHE);
  await Promise.all(
    RELEASE.files.map(async (file) => {
      if (!NAMED_BY_CONTENT.test(file)) return cache.add(new Request(file, { cache: "reload" }));
      const known = await caches.match(file);
      return known ? cache.put(file, known) : cache.add(file);
    }),
  );
  await self.skipWaiting();
}

async function takeOver(): Promise<void> {
  // A page that is still open may need the release before this one.
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const url = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const stored =
    (await caches.match(url, { cacheName: CACHE, ignoreVary: true })) ??
    (await caches.match(url, { ignoreVary: true }));
  return stored ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

export type {};
