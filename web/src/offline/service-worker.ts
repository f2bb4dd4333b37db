// Keeps one whole release on the device, checked against its hashes, and serves the page from it.

import { DownloadError, download, REASON, sha256 } from "../download.ts";
import { IN_USE, type News, newsOf, type Report } from "./protocol.ts";

declare const self: ServiceWorkerGlobalScope;
declare const RELEASE: { id: string; files: Record<string, { hash: string; size: number }> };

const { scope } = self.registration;
// Several copies of the site may share an origin.
const PREFIX = `battleodds ${scope} `;
const CACHE = PREFIX + RELEASE.id;
const FILES = new Map(
  Object.entries(RELEASE.files).map(([name, file]) => [new URL(name, scope).href, file]),
);

const pages = newsOf(scope);
const tell = (news: News) => pages.postMessage(news);

/** How many bytes have come of each file that is wanted. It is emptied once no saving goes on. */
const wanted = new Map<string, number>();
let toldPercent = -1;

function noteProgress(url: string, bytes: number): void {
  wanted.set(url, bytes);
  const sum = (counts: number[]) => counts.reduce((total, count) => total + count);
  const sizes = [...wanted.keys()].map((each) => FILES.get(each)?.size ?? 0);
  const percent = Math.floor((100 * sum([...wanted.values()])) / sum(sizes));
  if (percent !== toldPercent) tell({ saving: Math.min(1, percent / 100) });
  toldPercent = percent;
}

let savings = 0;

async function saving(urls: string[], save: () => Promise<void>): Promise<void> {
  savings++;
  for (const url of urls) wanted.set(url, wanted.get(url) ?? 0);
  try {
    await save();
  } catch (error) {
    if ((error as Error).name === "QuotaExceededError") tell({ isFull: true });
    throw error;
  } finally {
    if (--savings === 0) {
      wanted.clear();
      toldPercent = -1;
      tell({ saving: null });
    }
  }
}

const releases = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));
const savedIn = (cacheName: string, url: string) =>
  caches.match(url, { cacheName, ignoreVary: true });

async function ifSound(url: string, response?: Response): Promise<Response | undefined> {
  const content = await response
    ?.clone()
    .arrayBuffer()
    .catch(() => undefined);
  return content && (await sha256(content)) === FILES.get(url)?.hash ? response : undefined;
}

/** From another release if it has the same file, else the browser's cache, else the host itself. */
async function obtain(url: string): Promise<Response> {
  for (const release of await releases()) {
    const known = await ifSound(url, await savedIn(release, url));
    if (known) return known;
  }
  for (const cache of ["default", "reload"] as const) {
    const fetched = await ifSound(url, await download(url, cache, (n) => noteProgress(url, n)));
    if (fetched) return fetched;
  }
  throw new DownloadError("the host sent a file that is not the right one");
}

const repairs = new Map<string, Promise<void>>();

/** Saves a sound copy. All who need the file meanwhile wait for the one download. */
function repair(url: string): Promise<void> {
  const save = async () => {
    const response = await obtain(url);
    await (await caches.open(CACHE)).put(url, response);
    noteProgress(url, FILES.get(url)?.size ?? 0);
  };
  const underWay = repairs.get(url) ?? saving([url], save).finally(() => repairs.delete(url));
  repairs.set(url, underWay);
  return underWay;
}

/** What is saved stays when another file fails, so the next attempt has less to do. */
async function makeWhole(): Promise<void> {
  const missing: string[] = [];
  for (const url of FILES.keys()) {
    if (!(await ifSound(url, await savedIn(CACHE, url)))) missing.push(url);
  }
  // One at a time, so as to leave room on the line.
  await saving(missing, async () => {
    for (const url of missing) await repair(url);
  });
}

/** Deletes the other releases, but none that an open page may yet need. */
async function tidy(): Promise<void> {
  const windows = await self.clients.matchAll({ includeUncontrolled: true });
  const { held = [] } = await navigator.locks.query();
  const locks = held.filter(({ name }) => name?.startsWith(IN_USE + scope));
  // A page that is still loading has not said which release it is of.
  if (windows.filter(({ url }) => url.startsWith(scope)).length > locks.length) return;

  const scripts = locks.map(({ name = "" }) => name.slice(IN_USE.length));
  const older = scripts.filter((script) => !FILES.has(script));
  for (const release of await releases()) {
    const uses = await Promise.all(older.map((script) => savedIn(release, script)));
    const isArriving = self.registration.installing || self.registration.waiting;
    if (release !== CACHE && !uses.some(Boolean) && !isArriving) await caches.delete(release);
  }
}

async function respond(request: Request): Promise<Response> {
  const url = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  if (!FILES.has(url)) return (await caches.match(url, { ignoreVary: true })) ?? fetch(request);

  // The runtime is too large to check on every start. The page asks for that if the start fails.
  const saved = await savedIn(CACHE, url);
  const sound = url.startsWith(`${scope}runtime-`) ? saved : await ifSound(url, saved);
  if (sound) return sound;
  try {
    await repair(url);
    return (await savedIn(CACHE, url)) ?? fetch(request);
  } catch {
    // The host may have moved on to a newer release, or the device may be full.
    const failure = ({ message }: Error) =>
      new Response(null, { status: 504, headers: { [REASON]: message } });
    return request.mode === "navigate" ? fetch(request) : download(url).catch(failure);
  }
}

async function report({ data: script, ports: [port] }: ExtendableMessageEvent): Promise<void> {
  const isWhole = await makeWhole().then(
    () => true,
    () => false,
  );
  if (isWhole) await tidy().catch(() => {});
  port?.postMessage({ isWhole, isCurrent: FILES.has(script) } satisfies Report);
}

const install = () => makeWhole().then(() => self.skipWaiting());

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => event.waitUntil(report(event)));
self.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
