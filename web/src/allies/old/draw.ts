// Chart.js is most of the page's script, so this module is loaded only when a chart is shown.

import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  Tooltip,
  type TooltipItem,
} from "chart.js";
import { percent, roundPercent } from "../../format.ts";
import type { ChartProps } from "./chart.tsx";

Chart.register(BarController, BarElement, CategoryScale, LinearScale, Legend, Tooltip);

Chart.defaults.font.family = "system-ui, sans-serif";

export const erase = (canvas: HTMLCanvasElement) => Chart.getChart(canvas)?.destroy();

export function draw(canvas: HTMLCanvasElement, props: ChartProps): void {
  const { axis, labels, marks = labels, series, tallest, certain } = props;
  const chart =
    Chart.getChart(canvas) ?? new Chart(canvas, { type: "bar", data: { datasets: [] } });
  const style = getComputedStyle(document.body);
  Chart.defaults.font.size = 0.75 * Number.parseFloat(style.fontSize);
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
        ticks: {
          color,
          maxRotation: 0,
          autoSkipPadding: 14,
          callback: (bar) => marks[Number(bar)],
        },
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
          label: ({ dataset, raw }: TooltipItem<"bar">) =>
            `${dataset.label}: ${percent(Number(raw), certain)}`,
        },
      },
    },
  };
  chart.update();
}

/** The first chart takes several times as long as any other, so it may as well be a blank one. */
export function rehearse(): void {
  const canvas = document.createElement("canvas");
  const series = [{ label: "", colour: "line" as const, chances: [1] }];
  draw(canvas, { title: "", axis: "", labels: [""], series });
  erase(canvas);
}
