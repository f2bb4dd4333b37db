// The page's own views of Risk reports.

import { Parts, type Report } from "../ui/report.tsx";
import { type Cell, type Figure, shown } from "../ui/results.tsx";
import { FACTS } from "./facts.ts";

/** The rows of a report's first table: the troops needed, or the territories of a path. */
export function rowsOf(report: Report | null): Cell[][] {
  const parts = report ? [...report.headline, ...report.sections.flatMap((s) => s.parts)] : [];
  return parts.find((part) => part.kind === "Table")?.rows ?? [];
}

/** Python has not started, so this one chance is worded here. A test holds it to Python's. */
function percent(chance: number, certain: boolean): string {
  if (certain && (chance === 0 || chance === 1)) return `${100 * chance}%`;
  if (chance < 0.0001) return "<0.01%";
  return chance > 0.9999 ? ">99.99%" : `${(100 * chance).toFixed(2)}%`;
}

/** The headline for a chance from the grids. */
export function LookedUp({ chance, certain }: { chance: number; certain: boolean }) {
  const figures = FACTS.headline.figures.map((figure, place) => {
    const value = place ? 1 - chance : chance;
    return { ...figure, value, text: percent(value, certain) };
  });
  return <Parts parts={[{ kind: "Odds", figures }]} />;
}

export function Ladder({ report }: { report: Report }) {
  return (
    <dl class="ladder">
      {rowsOf(report).map(([target, troops]) => (
        <div key={String(target)}>
          <dt>{shown(target)}</dt>
          <dd>{shown(troops)}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Needed({ report }: { report: Report }) {
  const [target, troops] = rowsOf(report)[0] ?? [];
  return (
    <p role="status">
      <strong>{shown(troops)}</strong> for a chance of {shown(target)}.
    </p>
  );
}

// A longer path would fill the pinned card. The form and the table have every territory.
const MOST_PINNED_STEPS = 4;

export function InTurn({ report }: { report: Report }) {
  const taken = rowsOf(report).map((row) => (row.at(-1) as Figure).text);
  if (!taken.length || taken.length > MOST_PINNED_STEPS) return null;
  return <p class="hint">In turn: {taken.join(" → ")}</p>;
}
