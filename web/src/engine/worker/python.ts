// Starts Python: plainly, or from a snapshot of one that has imported the bridge already.

import { loadPyodide, type PyodideAPI } from "pyodide";
// @ts-expect-error: Pyodide ships no types for this file.
import createModule from "pyodide/pyodide.asm.mjs";
import { type Files, folder, libraries, lockFile } from "./files.ts";

/** `report` says whether to go on. If it has said no, there is no reply. */
export type Answerer = (question: string, report: (share: number) => boolean) => string | undefined;

const HOME = "/packages";

/** Pyodide fetches and compiles for itself, and waits for ever if that fails. So it is fed. */
function feed({ interpreter, others }: Files): void {
  self.fetch = async (url) => new Response(others.get(String(url)));
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: interpreter,
    instance: await WebAssembly.instantiate(interpreter, imports),
  });
}

/**
 * The kernel and NumPy's compiled parts are linked before Python runs, which puts them at the same
 * addresses in every start. That is what lets a snapshot hold them.
 */
const linkLibraries = (settings: object) =>
  createModule(
    Object.assign(settings, {
      dynamicLibraries: Object.keys(libraries),
      locateFile: (path: string) => folder + libraries[path],
    }),
  );

async function load(files: Files, options: object = {}): Promise<PyodideAPI> {
  feed(files);
  const python = await loadPyodide({
    indexURL: folder,
    packageBaseUrl: folder,
    lockFileContents: lockFile,
    createPyodideModule: linkLibraries,
    ...options,
  });
  for (const [name, content] of await files.packages) {
    const path = `${HOME}/${name}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, content, { canOwn: true });
  }
  python.runPython(`import sys; sys.path.insert(0, "${HOME}")`);
  return python;
}

export const startPlainly = async (files: Files): Promise<Answerer> =>
  (await load(files)).pyimport("bridge").answer;

// Pyodide's options for snapshots are private, so either of these may fail in any way.

export async function startFrom(snapshot: Promise<Uint8Array>, files: Files): Promise<Answerer> {
  // Pyodide would wait for the snapshot before linking. It gets a stand-in, and then the real one.
  async function createPyodideModule(settings: object) {
    const [module, memory] = await Promise.all([linkLibraries(settings), snapshot]);
    const { restoreSnapshot } = module.API;
    module.growMemory(memory.length);
    module.API.restoreSnapshot = () => restoreSnapshot(memory);
    return module;
  }
  const python = await load(files, { _loadSnapshot: new Uint8Array(1), createPyodideModule });
  return python.pyimport("bridge").answer;
}

export async function takeSnapshot(files: Files): Promise<Uint8Array<ArrayBuffer>> {
  const python = await load(files, { _makeSnapshot: true });
  python.runPython("import bridge.warming; bridge.warming.warm_up()");
  return python.makeMemorySnapshot() as Uint8Array<ArrayBuffer>;
}
