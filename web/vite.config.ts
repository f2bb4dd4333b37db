import { defineConfig } from "vite";
import { grids } from "./build/grids.ts";
import { offline } from "./build/offline.ts";
import { runtime } from "./build/runtime.ts";

export default defineConfig({
  base: "./",
  plugins: [runtime(), grids(), offline()],
  worker: { format: "es" },
  build: {
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1500,
    license: { fileName: "licences.txt" },
    modulePreload: false,
    target: ["chrome113", "firefox121", "safari16.4"],
  },
});
