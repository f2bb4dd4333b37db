import { useEffect, useRef, useState } from "preact/hooks";
import { type Rows, Table } from "./results.tsx";

export interface ChartProps {
  title: string;
  axis: string;
  /** A stack of chances for each row, after its label. */
  table: Rows;
  /** What the axis shows under each bar, if not its label. */
  marks?: (string | null)[];
  /** Whether each stack adds up to 100%. */
  isWhole?: boolean;
}

/** If its script cannot be had, a chart still has its table. */
export const loadDrawing = () => import("./draw.ts").catch(() => null);

const darkScheme = matchMedia("(prefers-color-scheme: dark)");

/** Stacked bars of chances, with the same numbers in a table beneath. */
export function BarChart(props: ChartProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [opened, setOpened] = useState(false);
  const drawn = JSON.stringify(props);

  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    return () => void loadDrawing().then((drawing) => drawing?.erase(element));
  }, []);
  useEffect(() => {
    const redraw = async () => {
      const drawing = await loadDrawing();
      if (canvas.current) drawing?.draw(canvas.current, JSON.parse(drawn));
    };
    redraw();
    darkScheme.addEventListener("change", redraw);
    return () => darkScheme.removeEventListener("change", redraw);
  }, [drawn]);

  const { title, table } = props;
  return (
    <div class="chart">
      <div class="canvas" role="img" aria-label={`${title}: a bar chart. Its numbers follow.`}>
        <canvas ref={canvas} />
      </div>
      <details onToggle={(event) => setOpened(event.currentTarget.open)}>
        <summary>
          Show the numbers<span class="unseen"> for {title}</span>
        </summary>
        {opened && <Table caption={title} {...table} />}
      </details>
    </div>
  );
}
