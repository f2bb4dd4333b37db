// Fetching that notices a stall, which a browser would wait out for ever.
//
// A host may send its files in turn, so that one gets nothing for minutes on a healthy line. The
// line has stalled only if no byte of any file arrives, in any of the site's pages and workers.

export const STALL_MS = 15_000;
const TELL_EVERY_MS = 1000;

/** A failure in words that suit a player. */
export class DownloadError extends Error {}

const others = new BroadcastChannel("battleodds line");
const watches = new Set<() => void>();
let lastTold = -Infinity;

function reassure(): void {
  for (const keepWaiting of watches) keepWaiting();
}
others.onmessage = reassure;

function noteArrival(): void {
  reassure();
  if (performance.now() - lastTold < TELL_EVERY_MS) return;
  lastTold = performance.now();
  others.postMessage(null);
}

/** Calls `onStall` once nothing has arrived for so long. Returns a function that ends the watch. */
export function watchLine(onStall: () => void, patience = STALL_MS): () => void {
  let timer = 0;
  const stop = () => {
    clearTimeout(timer);
    watches.delete(keepWaiting);
  };
  const keepWaiting = () => {
    clearTimeout(timer);
    timer = self.setTimeout(() => {
      stop();
      onStall();
    }, patience);
  };
  watches.add(keepWaiting);
  keepWaiting();
  return stop;
}

export const STALLED = "the download stalled";

/** A whole file, which gives way to small ones. `onBytes` hears how much of it has arrived. */
export async function download(
  url: string,
  cache: RequestCache = "default",
  onBytes?: (count: number) => void,
): Promise<Response> {
  const stall = new AbortController();
  const stopWatching = watchLine(() => stall.abort());
  try {
    const response = await fetch(url, { cache, priority: "low", signal: stall.signal });
    if (!response.ok) throw new DownloadError(failureOf(response));
    const parts: Uint8Array<ArrayBuffer>[] = [];
    const reader = response.body?.getReader();
    let received = 0;
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      noteArrival();
      parts.push(part.value);
      received += part.value.length;
      onBytes?.(received);
    }
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
    return new Response(new Blob(parts), { headers });
  } catch (error) {
    if (error instanceof DownloadError) throw error;
    throw new DownloadError(stall.signal.aborted ? STALLED : "the network could not be reached");
  } finally {
    stopWatching();
  }
}

/** The service worker gives its own reason for having no file under this header. */
export const REASON = "X-Battleodds-Reason";

export const failureOf = ({ headers, status }: Response) =>
  headers.get(REASON) ?? `the host did not send one of its files (error ${status})`;

export async function sha256(content: BufferSource): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
