// A figure, and a table of them.

import { useState } from "preact/hooks";
import { Button } from "./layout.tsx";

export interface Figure {
  name: string;
  value: number;
  text: string;
  label: string;
  note: string;
  /** The name of a colour in the style sheet. */
  colour: string;
}

export type Cell = string | Figure;

/** A rounded figure that carries its full value. */
export function Value({ name, value, text }: Figure) {
  return (
    <data data-name={name} value={String(value)} title={String(value)}>
      {text.replace(/^-/, "−")}
    </data>
  );
}

export const shown = (cell: Cell = "") => (typeof cell === "string" ? cell : <Value {...cell} />);

export interface Rows {
  headings: string[];
  rows: Cell[][];
}

// A longer table starts with the first of these, and a button for the rest.
const [FIRST_ROWS, MOST_ROWS] = [8, 12];

export function Table({ caption, headings, rows }: Rows & { caption: string }) {
  const [whole, setWhole] = useState(false);
  const listed = whole || rows.length <= MOST_ROWS ? rows : rows.slice(0, FIRST_ROWS);
  const align = (column: number) =>
    rows.some((row) => typeof row[column] === "object") ? "figure" : undefined;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="scrolls" tabIndex={0} aria-label={`${caption}, as a table`}>
      <table>
        {headings.length > 0 && (
          <thead>
            <tr>
              {headings.map((heading, column) => (
                <th key={heading} scope="col" class={align(column)}>
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {listed.map((row, place) => (
            <tr key={place}>
              {row.map((cell, column) => (
                <td key={column} class={align(column)}>
                  {shown(cell)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {listed !== rows && (
        <Button onClick={() => setWhole(true)}>Show all {rows.length} rows</Button>
      )}
    </section>
  );
}
