// Fetching that notices a stall, which a browser would wait out for ever.

const STALL_MS = 15_000;

/** A whole file, which gives way to small ones. `onBytes` hears of each part as it arrives. */
export async function download(
  url: string,
  cache: RequestCache = "default",
  onBytes?: (count: number) => void,
): Promise<Response> {
  const stall = new AbortController();
  let timer = 0;
  const keepWaiting = () => {
    clearTimeout(timer);
    timer = self.setTimeout(() => stall.abort(), STALL_MS);
  };
  try {
    keepWaiting();
    const response = await fetch(url, { cache, priority: "low", signal: stall.signal });
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    const parts: Uint8Array<ArrayBuffer>[] = [];
    const reader = response.body?.getReader();
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      keepWaiting();
      parts.push(part.value);
      onBytes?.(part.value.length);
    }
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
    return new Response(new Blob(parts), { headers });
  } catch (error) {
    if (stall.signal.aborted) throw new Error("the download stalled");
    throw error instanceof TypeError ? new Error("the network could not be reached") : error;
  } finally {
    clearTimeout(timer);
  }
}

export async function sha256(content: BufferSource): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
