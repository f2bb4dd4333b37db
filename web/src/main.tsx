import { render } from "preact";
import { App } from "./app.tsx";
import { engine } from "./engine/engine.ts";
import { guardDoubleTaps } from "./ui/taps.ts";

guardDoubleTaps();
render(<App />, document.getElementById("app") as HTMLElement);
engine.start();
