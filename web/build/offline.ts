// Builds the service worker, and tells it which files make up this release.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { build, type Plugin } from "vite";

const SOURCE = resolve(import.meta.dirname, "../src/offline/service-worker.ts");
const NAME = "service-worker.js";

const sha256 = (content: string | Buffer) => createHash("sha256").update(content).digest("hex");

function filesOf(site: string): Record<string, { hash: string; size: number }> {
  const names = readdirSync(site, { recursive: true, encoding: "utf8" });
  const files = names.filter((name) => statSync(join(site, name)).isFile()).sort();
  // Some hosts redirect index.html to its folder, and a redirect cannot be replayed.
  const address = (name: string) => (name === "index.html" ? "./" : name.replaceAll(sep, "/"));
  const describe = (content: Buffer) => ({ hash: sha256(content), size: content.length });
  return Object.fromEntries(files.map((n) => [address(n), describe(readFileSync(join(site, n)))]));
}

export function offline(): Plugin {
  return {
    name: "battleodds-offline",
    async writeBundle({ dir = "" }) {
      const files = filesOf(dir);
      const release = { id: sha256(JSON.stringify(files)).slice(0, 10), files };
      // A build of its own, as not every browser lets a service worker import.
      await build({
        configFile: false,
        logLevel: "error",
        publicDir: false,
        build: {
          outDir: dir,
          emptyOutDir: false,
          lib: { entry: SOURCE, formats: ["iife"], name: "offline", fileName: () => NAME },
        },
      });
      const path = join(dir, NAME);
      writeFileSync(path, `const RELEASE = ${JSON.stringify(release)};\n${readFileSync(path)}`);
    },
  };
}
