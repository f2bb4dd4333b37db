// Starts Python, then answers one question at a time.

import { loadPyodide } from "pyodide";
// @ts-expect-error: Pyodide ships no types for this file.
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import type { FromWorker, ToWorker } from "./protocol.ts";

declare const RUNTIME: { folder: string; bytes: number; lockFile: string };

const PROGRESS_EVERY_MS = 80;
const runtimeUrl = new URL(`../${RUNTIME.folder}`, location.href).href;
const send = (message: FromWorker) => postMessage(message);

function fail(error: unknown): void {
  console.error(error);
  const lines = (error instanceof Error ? error.message : String(error)).trim().split("\n");
  send({ startup: { stage: "failed", message: lines.at(-1) ?? "" } });
}

/** Pyodide fetches its own files, so the only way to see them arrive is to watch `fetch`. */
function watchDownloads(): void {
  const plainFetch = fetch;
  let received = 0;

  async function count(response: Response): Promise<void> {
    const reader = response.body?.getReader();
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      received += part.value.length;
      const share = received / RUNTIME.bytes;
      send({ startup: share < 1 ? { stage: "downloading", share } : { stage: "starting" } });
    }
  }

  self.fetch = async (input, options) => {
    try {
      const response = await plainFetch(input, options);
      if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
      count(response.clone()).catch(fail);
      // Compiling as it arrives needs the right type, which not every host sends.
      const headers = { "Content-Type": "application/wasm" };
      const isMislabelled =
        response.url.endsWith(".wasm") &&
        response.headers.get("Content-Type") !== headers["Content-Type"];
      return isMislabelled ? new Response(response.body, { headers }) : response;
    } catch (error) {
      fail(error); // Pyodide would only log it, and wait for ever
      throw error;
    }
  };
}

async function start(): Promise<void> {
  watchDownloads();
  const [packages, python] = await Promise.all([
    fetch(`${runtimeUrl}packages.zip`).then((response) => response.arrayBuffer()),
    loadPyodide({
      indexURL: runtimeUrl,
      packageBaseUrl: runtimeUrl,
      lockFileContents: RUNTIME.lockFile,
      createPyodideModule,
    }),
  ]);
  python.unpackArchive(packages, "zip", { extractDir: "/packages" });
  python.runPython("import sys; sys.path.insert(0, '/packages')");
  const { answer } = python.pyimport("bridge");

  self.onmessage = ({ data: { question } }: MessageEvent<ToWorker>) => {
    let lastReport = performance.now();
    const report = (progress: number) => {
      if (performance.now() - lastReport < PROGRESS_EVERY_MS) return;
      lastReport = performance.now();
      send({ progress });
    };
    try {
      send({ reply: answer(question, report) });
    } catch (error) {
      fail(error);
    }
  };
  send({ startup: { stage: "ready" } });
}

start().catch(fail);
