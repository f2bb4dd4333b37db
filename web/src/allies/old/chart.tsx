import { useEffect, useRef, useState } from "preact/hooks";
import type { Bin } from "../../engine/protocol.ts";
import { percent, signed } from "../../format.ts";
import { Table, type TableProps } from "./results.tsx";

/** The name of a colour in the style sheet. */
export type Colour = "attacker" | "faint" | "defender" | "neutral" | "mixed" | "line";

export interface Series {
  label: string;
  colour: Colour | Colour[];
  chances: number[];
}

export interface ChartProps {
  title: string;
  axis: string;
  labels: string[];
  /** What the axis shows under each bar, if not its label. */
  marks?: (string | null)[];
  series: Series[];
  /** The least top for the scale, so that charts can share one. */
  tallest?: number;
  certain?: boolean;
}

/** If its script cannot be had, a chart still has its table. */
export const loadDrawing = () => import("./draw.ts").catch(() => null);

const darkScheme = matchMedia("(prefers-color-scheme: dark)");

/** Stacked bars of chances, with the same numbers in a table beneath. */
export function BarChart(props: ChartProps & { table?: Omit<TableProps, "caption"> }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [opened, setOpened] = useState(false);
  const drawn = JSON.stringify({ ...props, table: null });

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

  const { title, axis, labels, series, certain } = props;
  const table = props.table ?? {
    headings: [axis, ...series.map(({ label }) => label)],
    rows: labels.map((label, place) => [
      label,
      ...series.map(({ chances }) => percent(chances[place] ?? 0, certain)),
    ]),
  };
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

interface HistogramProps extends Omit<ChartProps, "labels" | "series"> {
  bins: Bin[];
  /** By "sign", gains are in the attacker's colour and losses in the defender's. */
  colour: Colour | "sign";
}

function favoured({ first, last }: Bin): Colour {
  if (first >= 0 && last > 0) return "attacker";
  return first < 0 && last <= 0 ? "defender" : "neutral";
}

const MOST_MARKS = 7;

/** Round numbers, with 0 among them. Labels such as "−62 to −61" leave room for too few. */
function roundMarks(bins: Bin[]): (string | null)[] {
  const width = Math.max(...bins.map(({ first, last }) => last - first + 1));
  const every = [1, 2, 5].find((count) => bins.length <= count * MOST_MARKS) ?? 10;
  return bins.map(({ first }) => (first % (width * every) ? null : signed(first, 0)));
}

export function Histogram({ bins, colour, ...chart }: HistogramProps) {
  const series = {
    label: "Chance",
    colour: colour === "sign" ? bins.map(favoured) : colour,
    chances: bins.map(({ chance }) => chance),
  };
  const labels = bins.map(({ label }) => label.replaceAll("-", "−"));
  const marks = colour === "sign" && bins.length > 2 ? roundMarks(bins) : undefined;
  return <BarChart {...chart} {...{ labels, marks }} series={[series]} />;
}
