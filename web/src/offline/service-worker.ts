// Keeps one whole release on the device, checked against its hashes, and serves the page from it.

import { download, sha256 } from "../download.ts";
import { IN_USE, type Report } from "./protocol.ts";

declare const self: ServiceWorkerGlobalScope;
declare const RELEASE: { id: string; hashes: Record<string, string> };

const { scope } = self.registration;
// Several copies of the site may share an origin.
const PREFIX = `battleodds ${scope} `;
const CACHE = PREFIX + RELEASE.id;
const HASHES = new Map(
  Object.entries(RELEASE.hashes).map(([file, hash]) => [new URL(file, scope).href, hash]),
);

const releases = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));
const savedIn = (cacheName: string, url: string) =>
  caches.match(url, { cacheName, ignoreVary: true });

async function ifSound(url: string, response?: Response): Promise<Response | undefined> {
  const content = await response
    ?.clone()
    .arrayBuffer()
    .catch(() => undefined);
  return content && (await sha256(content)) === HASHES.get(url) ? response : undefined;
}

/** From another release if it has the same file, else the browser's cache, else the host itself. */
async function obtain(url: string): Promise<Response> {
  for (const release of await releases()) {
    const known = await ifSound(url, await savedIn(release, url));
    if (known) return known;
  }
  for (const cache of ["default", "reload"] as const) {
    const fetched = await ifSound(url, await download(url, cache));
    if (fetched) return fetched;
  }
  throw new Error(`${url} is not the file that this release needs`);
}

const repairs = new Map<string, Promise<void>>();

/** Saves a sound copy. All who need the file meanwhile wait for the one download. */
function repair(url: string): Promise<void> {
  const save = async () => {
    const response = await obtain(url);
    await (await caches.open(CACHE)).put(url, response);
  };
  const underWay = repairs.get(url) ?? save().finally(() => repairs.delete(url));
  repairs.set(url, underWay);
  return underWay;
}

/** What is saved stays when another file fails, so the next attempt has less to do. */
async function makeWhole(): Promise<void> {
  // One at a time, as a download that waited its turn in the browser would look stalled.
  for (const url of HASHES.keys()) {
    if (!(await ifSound(url, await savedIn(CACHE, url)))) await repair(url);
  }
}

/** Deletes the other releases, but none that an open page may yet need. */
async function tidy(): Promise<void> {
  const windows = await self.clients.matchAll({ includeUncontrolled: true });
  const { held = [] } = await navigator.locks.query();
  const locks = held.filter(({ name }) => name?.startsWith(IN_USE + scope));
  // A page that is still loading has not said which release it is of.
  if (windows.filter(({ url }) => url.startsWith(scope)).length > locks.length) return;

  const scripts = locks.map(({ name = "" }) => name.slice(IN_USE.length));
  const older = scripts.filter((script) => !HASHES.has(script));
  for (const release of await releases()) {
    const uses = await Promise.all(older.map((script) => savedIn(release, script)));
    const isArriving = self.registration.installing || self.registration.waiting;
    if (release !== CACHE && !uses.some(Boolean) && !isArriving) await caches.delete(release);
  }
}

async function respond(request: Request): Promise<Response> {
  const url = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  if (!HASHES.has(url)) return (await caches.match(url, { ignoreVary: true })) ?? fetch(request);

  // The runtime is too large to check on every start. The page asks for that if the start fails.
  const saved = await savedIn(CACHE, url);
  const sound = url.startsWith(`${scope}runtime-`) ? saved : await ifSound(url, saved);
  if (sound) return sound;
  try {
    await repair(url);
    return (await savedIn(CACHE, url)) ?? fetch(request);
  } catch (error) {
    // The host may have moved on to a newer release, or the device may be full.
    const failure = new Response((error as Error).message, { status: 504 });
    return request.mode === "navigate" ? fetch(request) : download(url).catch(() => failure);
  }
}

async function report({ data: script, ports: [port] }: ExtendableMessageEvent): Promise<void> {
  const isWhole = await makeWhole().then(
    () => true,
    () => false,
  );
  if (isWhole) await tidy().catch(() => {});
  port?.postMessage({ isWhole, isCurrent: HASHES.has(script) } satisfies Report);
}

const install = () => makeWhole().then(() => self.skipWaiting());

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => event.waitUntil(report(event)));
self.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
