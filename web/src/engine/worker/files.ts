// The files of the Python runtime, which build/runtime.ts describes.

import { DownloadError, download, failureOf } from "../../download.ts";

declare const RUNTIME: {
  folder: string;
  sizes: Record<string, number>;
  lockFile: string;
  /** NumPy's compiled parts: the path by which Python knows each, and its name in the folder. */
  libraries: Record<string, string>;
};

const { sizes } = RUNTIME;
export const { lockFile, libraries } = RUNTIME;
export const folder = new URL(`../${RUNTIME.folder}`, location.href).href;

type Entry = [name: string, content: Uint8Array];

export interface Files {
  interpreter: WebAssembly.Module;
  /** By address. */
  others: Map<string, Blob>;
  /** Needed last, so Python starts while they are unpacked. */
  packages: Promise<Entry[]>;
}

const INTERPRETER = "pyodide.asm.wasm";
const PACKAGES = "packages.bin";
const TAR_BLOCK = 512;

async function compile(response: Response): Promise<WebAssembly.Module> {
  // Streaming lets a browser keep what it compiles, but needs a type that not every host sends.
  const isLabelled = response.headers.get("Content-Type") === "application/wasm";
  if (isLabelled) return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** A gzipped tar file. The browser inflates it several times faster than Python could. */
async function unpack(archive: Response): Promise<Entry[]> {
  const inflated = archive.body?.pipeThrough(new DecompressionStream("gzip"));
  const tar = new Uint8Array(await new Response(inflated).arrayBuffer());
  const decoder = new TextDecoder();
  const text = (start: number, length: number) =>
    decoder.decode(tar.subarray(start, start + length)).replace(/\0.*/s, "");

  const files: Entry[] = [];
  for (let header = 0; tar[header]; ) {
    const [start, size] = [header + TAR_BLOCK, Number.parseInt(text(header + 124, 12), 8)];
    files.push([
      `${text(header + 345, 155)}/${text(header, 100)}`,
      tar.subarray(start, start + size),
    ]);
    header = start + Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
  return files;
}

/** `report` hears what share has arrived. Without it they are saved, and come straight from there. */
export async function fetchFiles(report?: (share: number) => void): Promise<Files> {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  const received = new Map<string, number>();

  async function get(name: string): Promise<Response> {
    if (report) {
      return download(folder + name, "default", (bytes) => {
        received.set(name, bytes);
        report([...received.values()].reduce((sum, size) => sum + size) / total);
      });
    }
    const response = await fetch(folder + name);
    if (!response.ok) throw new DownloadError(failureOf(response));
    return response;
  }

  const names = Object.keys(sizes).filter((name) => name !== INTERPRETER && name !== PACKAGES);
  const [interpreter, packages, others] = await Promise.all([
    get(INTERPRETER).then(compile),
    get(PACKAGES),
    Promise.all(
      names.map(async (name) => [folder + name, await (await get(name)).blob()] as const),
    ),
  ]);
  return { interpreter, packages: unpack(packages), others: new Map(others) };
}
