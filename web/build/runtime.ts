// Adds the Python runtime to the site, in a folder named after its contents.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadPyodide } from "pyodide";
import type { Plugin } from "vite";

const WEB = resolve(import.meta.dirname, "..");
const PYODIDE = resolve(WEB, "node_modules/pyodide");

async function pack(): Promise<(name: string) => Uint8Array> {
  const python = await loadPyodide({ indexURL: PYODIDE, env: { PYTHONHASHSEED: "0" } });
  python.mountNodeFS("/project", resolve(WEB, ".."));
  python.runPython(readFileSync(resolve(WEB, "build/pack.py"), "utf8"));
  return (name) => python.FS.readFile(`/out/${name}`);
}

export async function runtime(): Promise<Plugin> {
  const packed = await pack();
  const { facts, libraries } = JSON.parse(new TextDecoder().decode(packed("found.json")));
  const files: Record<string, Uint8Array> = {
    "pyodide.asm.wasm": readFileSync(resolve(PYODIDE, "pyodide.asm.wasm")),
    "python_stdlib.zip": packed("stdlib.zip"),
    "packages.bin": packed("packages.bin"),
  };
  for (const name of Object.values<string>(libraries)) files[name] = packed(name);
  const hash = createHash("sha256");
  for (const content of Object.values(files)) hash.update(content);
  const folder = `runtime-${hash.digest("hex").slice(0, 10)}/`;
  const sizes = Object.entries(files).map(([name, content]) => [name, content.length]);
  const script = readFileSync(resolve(PYODIDE, "pyodide.asm.mjs")).length; // nearly all of the worker
  const total = Object.values(files).reduce((sum, { length }) => sum + length, script);
  const { info } = JSON.parse(readFileSync(resolve(PYODIDE, "pyodide-lock.json"), "utf8"));

  return {
    name: "battleodds-runtime",
    config: () => ({
      define: {
        RUNTIME: JSON.stringify({
          folder,
          sizes: Object.fromEntries(sizes),
          libraries,
          lockFile: JSON.stringify({ info, packages: {} }),
        }),
        SCRIPT: JSON.stringify({ bytes: script, share: script / total }),
        RISK_FACTS: JSON.stringify(facts.risk),
        ALLIES_FACTS: JSON.stringify(facts.allies),
      },
    }),
    enforce: "post",
    generateBundle(_, bundle) {
      // The bundler finds the WebAssembly too, but Pyodide loads it from the folder.
      for (const name of Object.keys(bundle)) if (name.endsWith(".wasm")) delete bundle[name];
      for (const [name, source] of Object.entries(files)) {
        this.emitFile({ type: "asset", fileName: folder + name, source });
      }
    },
  };
}
