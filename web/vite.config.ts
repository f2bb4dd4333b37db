import { defineConfig } from "vite";
import { grids } from "./build/grids.ts";
import { offline, SERVICE_WORKER } from "./build/offline.ts";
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
    rolldownOptions: {
      input: { page: "index.html", offline: "src/offline/service-worker.ts" },
      output: {
        entryFileNames: ({ name }) =>
          name === "offline" ? SERVICE_WORKER : "assets/[name]-[hash].js",
      },
    },
  },
});
