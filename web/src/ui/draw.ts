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
import type { ChartProps } from "./chart.tsx";
import type { Figure } from "./results.tsx";

Chart.register(BarController, BarElement, CategoryScale, LinearScale, Legend, Tooltip);

Chart.defaults.font.family = "system-ui, sans-serif";

export const erase = (canvas: HTMLCanvasElement) => Chart.getChart(canvas)?.destroy();

export function draw(canvas: HTMLCanvasElement, props: ChartProps): void {
  const { axis, table, isWhole } = props;
  const labels = table.rows.map(([label]) => String(label));
  const { marks = labels } = props;
  const series = table.headings.slice(1).map((label, column) => ({
    label,
    figures: table.rows.map((row) => row[column + 1] as Figure),
  }));
  const chart =
    Chart.getChart(canvas) ?? new Chart(canvas, { type: "bar", data: { datasets: [] } });
  const style = getComputedStyle(document.body);
  Chart.defaults.font.size = 0.75 * Number.parseFloat(style.fontSize);
  const colour = (name: string) => style.getPropertyValue(`--${name}`);
  const color = colour("muted");
  chart.data = {
    labels,
    datasets: series.map(({ label, figures }) => ({
      label,
      data: figures.map(({ value }) => value),
      backgroundColor: figures.map((figure) => colour(figure.colour)),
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
        max: isWhole ? 1 : undefined,
        border: { display: false },
        grid: { color: colour("line") },
        ticks: {
          color,
          maxTicksLimit: 6,
          callback: (value) => `${+(100 * +value).toPrecision(6)}%`,
        },
      },
    },
    plugins: {
      legend: { display: series.length > 1, labels: { color, boxWidth: 12 }, onClick: () => {} },
      tooltip: {
        callbacks: {
          label: ({ dataset, datasetIndex, dataIndex }: TooltipItem<"bar">) =>
            `${dataset.label}: ${series[datasetIndex]?.figures[dataIndex]?.text}`,
        },
      },
    },
  };
  chart.update();
}

/** The first chart takes several times as long as any other, so it may as well be a blank one. */
export function rehearse(): void {
  const canvas = document.createElement("canvas");
  const bar = { name: "", value: 1, text: "", label: "", note: "", colour: "line" };
  draw(canvas, {
    title: "",
    axis: "",
    table: { headings: ["", ""], rows: [["", bar]] },
  });
  erase(canvas);
}
