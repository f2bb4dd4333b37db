// Adds the generator's grids of win chances to the site, and their index to the page.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Plugin } from "vite";

const FOLDER = resolve(import.meta.dirname, "../.runtime/grids");

export function grids(): Plugin {
  const index = readFileSync(resolve(FOLDER, "index.json"), "utf8");
  return {
    name: "battleodds-grids",
    config: () => ({ define: { GRIDS: index } }),
    generateBundle() {
      for (const name of new Set<string>(Object.values(JSON.parse(index).files))) {
        const source = readFileSync(resolve(FOLDER, name));
        this.emitFile({ type: "asset", fileName: `assets/${name}`, source });
      }
    },
  };
}
