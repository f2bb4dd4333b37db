import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  Tooltip,
} from "chart.js";
import { useEffect, useRef, useState } from "preact/hooks";
import { percent, roundPercent } from "../format.ts";
import { Table, type TableProps } from "./results.tsx";

Chart.register(BarController, BarElement, CategoryScale, LinearScale, Legend, Tooltip);

Chart.defaults.font.family = "system-ui, sans-serif";

/** The name of a colour in the style sheet. */
export type Colour = "attacker" | "defender" | "neutral" | "mixed" | "line";

export interface Series {
  label: string;
  colour: Colour | Colour[];
  chances: number[];
}

interface ChartProps {
  title: string;
  axis: string;
  labels: string[];
  series: Series[];
  /** The least top for the scale, so that charts can share one. */
  tallest?: number;
  certain?: boolean;
}

const darkScheme = matchMedia("(prefers-color-scheme: dark)");

function draw(chart: Chart<"bar">, { axis, labels, series, tallest, certain }: ChartProps): void {
  const style = getComputedStyle(document.body);
  const colour = (name: string) => style.getPropertyValue(`--${name}`);
  const color = colour("muted");
  chart.data = {
    labels,
    datasets: series.map((each) => ({
      label: each.label,
      data: each.chances,
      backgroundColor: Array.isArray(each.colour) ? each.colour.map(colour) : colour(each.colour),
      categoryPercentage: 0.96,
      maxBarThickness: 64,
    })),
  };
  chart.options = {
    animation: false,
    maintainAspectRatio: false,
    interaction: { mode: "index", intersect: false },
    scales: {
      x: {
        stacked: true,
        grid: { display: false },
        ticks: { color, maxRotation: 0, autoSkipPadding: 14 },
        title: { display: true, text: axis, color },
      },
      y: {
        stacked: true,
        suggestedMax: tallest,
        max: tallest === 1 ? 1 : undefined,
        border: { display: false },
        grid: { color: colour("line") },
        ticks: { color, maxTicksLimit: 6, callback: (value) => roundPercent(Number(value)) },
      },
    },
    plugins: {
      legend: { display: series.length > 1, labels: { color, boxWidth: 12 }, onClick: () => {} },
      tooltip: {
        callbacks: {
          label: ({ dataset, raw }) => `${dataset.label}: ${percent(Number(raw), certain)}`,
        },
      },
    },
  };
  chart.update();
}

/** Stacked bars of chances, with the same numbers in a table beneath. */
export function BarChart(props: ChartProps & { table?: Omit<TableProps, "caption"> }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart<"bar"> | null>(null);
  const [opened, setOpened] = useState(false);
  const drawn = JSON.stringify({ ...props, table: null });

  useEffect(() => () => chart.current?.destroy(), []);
  useEffect(() => {
    const redraw = () => {
      if (!canvas.current) return;
      chart.current ??= new Chart(canvas.current, { type: "bar", data: { datasets: [] } });
      draw(chart.current, JSON.parse(drawn));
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
