import { render } from "preact";
import { App } from "./app.tsx";
import { engine } from "./engine/engine.ts";
import { keeper } from "./offline/keeper.ts";
import { loadDrawing } from "./ui/chart.tsx";
import { guardDoubleTaps } from "./ui/taps.ts";

engine.start();
const root = document.getElementById("app") as HTMLElement;
root.replaceChildren(); // what stood in while this script was on its way
render(<App />, root);
guardDoubleTaps();
keeper.start();

// The charts are made ready while Python starts, once its files have come.
const stopWatching = engine.watch(async ({ stage }) => {
  if (stage !== "starting") return;
  const drawing = await loadDrawing();
  stopWatching();
  drawing?.rehearse();
});
