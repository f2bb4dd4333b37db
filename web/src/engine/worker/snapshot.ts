// Keeps the memory of a Python that has just started, so that later starts can skip that work.
// It is too large to send, so each device makes its own. Nothing depends on its being there.

import { sha256 } from "../../download.ts";

const CACHE = `battleodds-snapshot ${new URL("..", location.href)}`;
// The worker is named after its contents, which include the name of the runtime.
const KEY = `${location.href}?snapshot`;
const HASH = "X-SHA-256";
const BLOCK = 4096;

type Bytes = Uint8Array<ArrayBuffer>;

/** Half of the memory is zeros. What is saved is its length, a flag a block, and the other blocks. */
function squeezed(memory: Bytes): Blob {
  const blocks = Array.from({ length: Math.ceil(memory.length / BLOCK) }, (_, place) =>
    memory.subarray(place * BLOCK, (place + 1) * BLOCK),
  );
  const isUsed = Uint8Array.from(blocks, (block) => Number(block.some(Boolean)));
  return new Blob([Uint32Array.of(memory.length), isUsed, ...blocks.filter((_, n) => isUsed[n])]);
}

function expanded(saved: ArrayBuffer): Bytes {
  const memory = new Uint8Array(new Uint32Array(saved, 0, 1)[0] ?? 0);
  const isUsed = new Uint8Array(saved, 4, Math.ceil(memory.length / BLOCK));
  const blocks = new Uint8Array(saved, 4 + isUsed.length);
  let start = 0;
  for (const [place, flag] of isUsed.entries()) {
    if (!flag) continue;
    memory.set(blocks.subarray(start, start + BLOCK), place * BLOCK);
    start += BLOCK;
  }
  return memory;
}

async function checked(saved: Response): Promise<Bytes> {
  const content = await saved.arrayBuffer();
  // Damaged memory might run, and give wrong answers.
  if ((await sha256(content)) !== saved.headers.get(HASH)) throw new Error("a damaged snapshot");
  return expanded(content);
}

/** The memory is still on its way, so that Python's own files can be linked meanwhile. */
export async function findSnapshot(): Promise<{ memory: Promise<Bytes> } | null> {
  const saved = await self.caches?.match(KEY, { cacheName: CACHE }).catch(() => null);
  if (!saved) return null;
  const memory = checked(saved);
  memory.catch(() => {}); // whoever awaits it hears of the failure
  return { memory };
}

export async function saveSnapshot(memory: Bytes): Promise<void> {
  const content = await squeezed(memory).arrayBuffer();
  const headers = { [HASH]: await sha256(content) };
  await discardSnapshot();
  await (await caches.open(CACHE)).put(KEY, new Response(content, { headers }));
}

export async function discardSnapshot(): Promise<void> {
  await self.caches?.delete(CACHE).catch(() => {});
}
