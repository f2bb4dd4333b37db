// The ways of showing numbers.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Spread } from "../../engine/protocol.ts";
import { number, percent } from "../../format.ts";
import { Button } from "../../ui/layout.tsx";

/** A rounded figure that carries its full value. */
export function Value({ name, value, text }: { name: string; value: number; text: string }) {
  return (
    <data data-name={name} value={String(value)} title={String(value)}>
      {text}
    </data>
  );
}

export function Chance(props: { name: string; value: number; certain?: boolean }) {
  return <Value {...props} text={percent(props.value, props.certain)} />;
}

export type Fact = [label: string, value: ComponentChildren, note?: string];

/** A mean, with its likely range. */
export function average(label: string, name: string, { mean, low, high }: Spread): Fact {
  const range = low === high ? number(low) : `${number(low)} to ${number(high)}`;
  const value = <Value name={name} value={mean} text={number(mean, mean < 1e4 ? 1 : 0)} />;
  return [label, value, `likely ${range}`];
}

export function Facts({ facts }: { facts: Fact[] }) {
  return (
    <dl class="facts">
      {facts.map(([label, value, note]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            {value}
            {note && <small>{note}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export interface TableProps {
  caption: string;
  headings: string[];
  rows: ComponentChildren[][];
  /** How many columns, from the left, hold words and not figures. */
  words?: number;
  /** Show so many rows, and a button for the rest. */
  most?: number;
}

export function Table({ caption, headings, rows, words = 1, most = Infinity }: TableProps) {
  const [whole, setWhole] = useState(false);
  const shown = whole ? rows : rows.slice(0, most);
  const align = (column: number) => (column < words ? undefined : "figure");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="scrolls" tabIndex={0} aria-label={`${caption}, as a table`}>
      <table>
        <thead>
          <tr>
            {headings.map((heading, column) => (
              <th key={heading} scope="col" class={align(column)}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((row, place) => (
            <tr key={place}>
              {row.map((cell, column) => (
                <td key={column} class={align(column)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length < rows.length && (
        <Button onClick={() => setWhole(true)}>Show all {rows.length} rows</Button>
      )}
    </section>
  );
}
