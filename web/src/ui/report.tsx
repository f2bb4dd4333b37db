// Drawing a report, which frontend/battleodds_frontend/report.py describes. No wording is here.

import { type ComponentChildren, Fragment } from "preact";
import type { Asked } from "../engine/hooks.ts";
import { BarChart } from "./chart.tsx";
import { Button, Card } from "./layout.tsx";
import { type Cell, type Figure, shown, Table, Value } from "./results.tsx";
import { Faded } from "./status.tsx";

interface Bar {
  figure: Figure;
  first: number;
  last: number;
}

export interface TablePart {
  kind: "Table";
  aligns: string;
  headings: string[];
  rows: Cell[][];
  chart: "" | "bars" | "stacks" | "lines";
  caption: string;
}

export type Part =
  | { kind: "Text"; text: string; lead: string; aside: boolean }
  | { kind: "Facts" | "Odds"; figures: Figure[] }
  | { kind: "Histogram"; axis: string; bars: Bar[]; unsigned: boolean }
  | TablePart;

export interface Section {
  title: string;
  parts: Part[];
  battle: string;
  is_reply: boolean;
}

export interface Report {
  headline: Part[];
  sections: Section[];
  notes: string[];
  given: Record<string, string>;
  abridged: boolean;
}

/** `title` tells a screen reader what their tables and charts are of. */
export function Parts({ parts, title = "" }: { parts: Part[]; title?: string }) {
  return (
    <>
      {parts.map((part, place) => (
        <Drawn key={place} {...{ part, title }} />
      ))}
    </>
  );
}

/** A card for each section. */
export function Cards({ asked, sections }: { asked: Asked<unknown>; sections: Section[] }) {
  if (!sections.length) return <Faded asked={asked}>{() => null}</Faded>;
  return (
    <>
      {sections.map(({ title, parts }) => (
        <Card key={title} title={title}>
          <Faded asked={asked}>{() => <Parts {...{ parts, title }} />}</Faded>
        </Card>
      ))}
    </>
  );
}

/** All of a report, within one card. `children` follow the headline, and `onFull` asks for more. */
export function Whole(props: { report: Report; onFull?(): void; children?: ComponentChildren }) {
  const { report, onFull, children } = props;
  return (
    <>
      <div class="answer" role="status">
        <Parts parts={report.headline} />
      </div>
      {report.notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
      {children}
      {report.sections.map(({ title, parts }) => (
        <Fragment key={title}>
          <h3>{title}</h3>
          <Parts {...{ parts, title }} />
        </Fragment>
      ))}
      {report.abridged && onFull && <Button onClick={onFull}>List every case</Button>}
    </>
  );
}

function Drawn({ part, title }: { part: Part; title: string }) {
  switch (part.kind) {
    case "Text":
      return (
        <p class={part.aside ? "hint" : undefined}>
          {part.lead && <strong>{part.lead} </strong>}
          {part.text}
        </p>
      );
    case "Facts":
      return <Figures look="facts" figures={part.figures} />;
    case "Odds":
      return <Odds figures={part.figures} />;
    case "Histogram":
      return <Histogram {...part} title={title} />;
    case "Table": {
      const caption = part.caption || `${title} ${part.headings.join(", ")}`;
      if (part.chart === "stacks") return <Stacks {...part} caption={title} />;
      const isOfForces = part.aligns === "><<" && typeof part.rows[0]?.[0] === "object";
      return isOfForces ? <ForceList {...part} /> : <Table {...part} caption={caption} />;
    }
  }
}

function Figures({ look, figures }: { look: string; figures: Figure[] }) {
  return (
    <dl class={look}>
      {figures.map((figure) => (
        <div key={figure.name} style={{ "--own": `var(--${figure.colour})` }}>
          <dt>{figure.label}</dt>
          <dd>
            <Value {...figure} />
            {figure.note && <small>{figure.note}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Odds({ figures }: { figures: Figure[] }) {
  const between = figures.slice(1, -1);
  return (
    <>
      <Figures look="odds" figures={figures.filter((figure) => !between.includes(figure))} />
      <div class="split" aria-hidden="true">
        {figures.map(({ name, value, colour }) => (
          <span key={name} style={{ width: `${100 * value}%`, background: `var(--${colour})` }} />
        ))}
      </div>
      {between.length > 0 && <Figures look="asides" figures={between} />}
    </>
  );
}

/** A chance and two forces. As a table's columns, they would be a word wide on a phone. */
function ForceList({ headings, rows }: TablePart) {
  const unbroken = (force: Cell) => String(force).replace(/(\d) /g, "$1\u00a0");
  return (
    <ul class="force-list">
      {rows.map(([chance, ...forces], place) => (
        <li key={place}>
          <span>{shown(chance)}</span>
          {forces.map((force, side) => (
            <p key={side} hidden={!force}>
              <b class={side ? "defender" : "attacker"}>{headings[side + 1]}</b> {unbroken(force)}
            </p>
          ))}
        </li>
      ))}
    </ul>
  );
}

const MOST_MARKS = 7;

/** Round numbers, with 0 among them. Labels such as "−62 to −61" leave room for too few. */
function roundMarks(bars: Bar[], unsigned: boolean): (string | null)[] {
  const width = Math.max(...bars.map(({ first, last }) => last - first + 1));
  const step = width * ([1, 2, 5].find((count) => bars.length <= count * MOST_MARKS) ?? 10);
  const signDisplay = unsigned
    ? "never"
    : bars.some(({ first }) => first < 0)
      ? "exceptZero"
      : "auto";
  return bars.map(({ first, last }) => {
    const round = Math.ceil(first / step) * step;
    return round > last ? null : round.toLocaleString("en", { signDisplay }).replace("-", "−");
  });
}

function Histogram(props: { title: string; axis: string; bars: Bar[]; unsigned: boolean }) {
  const { title, axis, bars, unsigned } = props;
  const rows = bars.map(({ figure }) => [figure.label.replaceAll("-", "−"), figure]);
  return (
    <BarChart
      {...{ title, axis }}
      marks={roundMarks(bars, unsigned)}
      table={{ headings: [title, "Chance"], rows }}
    />
  );
}

function Stacks(table: TablePart) {
  return <BarChart title={table.caption} axis={table.headings[0] ?? ""} table={table} isWhole />;
}
