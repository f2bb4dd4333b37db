// Tells the service worker which files make up this release.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import type { Plugin } from "vite";

export const SERVICE_WORKER = "service-worker.js";

export function offline(): Plugin {
  return {
    name: "battleodds-offline",
    writeBundle({ dir = "" }) {
      const names = readdirSync(dir, { recursive: true, encoding: "utf8" })
        .filter((name) => statSync(join(dir, name)).isFile())
        .sort();
      const hash = createHash("sha256");
      for (const name of names) hash.update(name).update(readFileSync(join(dir, name)));
      const release = {
        id: hash.digest("hex").slice(0, 10),
        // Some hosts redirect index.html to its folder, and a redirect cannot be replayed.
        files: names
          .filter((name) => name !== SERVICE_WORKER)
          .map((name) => (name === "index.html" ? "./" : name.replaceAll(sep, "/"))),
      };
      const path = join(dir, SERVICE_WORKER);
      writeFileSync(path, `const RELEASE = ${JSON.stringify(release)};\n${readFileSync(path)}`);
    },
  };
}
