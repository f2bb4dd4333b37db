// The frame round an answer: waiting, progress, cancelling, and the ways of showing numbers.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { engine } from "../engine/engine.ts";
import { type Asked, useStartup } from "../engine/hooks.ts";
import { percent, refusalInWords } from "../format.ts";

// Work that ends sooner than this would only flicker if it were announced.
const SLOW_MS = 250;

function Starting() {
  const startup = useStartup();
  if (startup.stage === "ready") return null;
  if (startup.stage === "failed") {
    return (
      <div class="working">
        <p class="problem" role="alert">
          The calculator stopped: {startup.message}
        </p>
        <button type="button" onClick={() => engine.restart()}>
          Start it again
        </button>
      </div>
    );
  }
  const share = startup.stage === "downloading" ? startup.share : null;
  const text = share === null ? "Starting the calculator" : "Loading the calculator";
  return <Progress text={text} share={share} />;
}

function Progress(props: { text: string; share: number | null; children?: ComponentChildren }) {
  const { text, share, children } = props;
  return (
    <div class="working">
      <span>
        <span role="status">{text}…</span> {share === null ? "" : `${Math.floor(100 * share)}%`}
      </span>
      {share === null ? (
        <progress key="unknown" aria-label={text} />
      ) : (
        <progress key="known" aria-label={text} value={share} />
      )}
      {children}
    </div>
  );
}

function useSlow(busy: boolean): boolean {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    if (!busy) return;
    const timer = setTimeout(() => setSlow(true), SLOW_MS);
    return () => clearTimeout(timer);
  }, [busy]);
  return slow && busy;
}

/** What there is to say about a question other than its answer. */
function Status({ asked, first }: { asked: Asked<unknown>; first: boolean }) {
  const ready = useStartup().stage === "ready";
  const slow = useSlow(asked.busy && ready);
  if (asked.cancelled) {
    return (
      <div class="working">
        <span role="status">Cancelled.</span>
        <button type="button" onClick={asked.retry}>
          Calculate
        </button>
      </div>
    );
  }
  if (asked.refusal) return <p class="hint">No answer. {refusalInWords(asked.refusal)}.</p>;
  if (!ready && asked.busy) return first ? <Starting /> : null;
  if (!slow) return null;
  return (
    <Progress text="Calculating" share={asked.progress}>
      <button type="button" onClick={asked.cancel}>
        Cancel
      </button>
    </Progress>
  );
}

interface AnswerProps<Answer> {
  asked: Asked<Answer>;
  children(answer: Answer): ComponentChildren;
}

/** The answer, faded while a newer one is on its way. */
export function Faded<Answer>({ asked, children }: AnswerProps<Answer>) {
  return (
    <div class="answer" aria-busy={asked.busy}>
      {asked.answer && children(asked.answer)}
    </div>
  );
}

export function Answered<Answer>(props: AnswerProps<Answer> & { quiet?: boolean }) {
  return (
    <>
      {!props.quiet && <Status asked={props.asked} first={false} />}
      <Faded {...props} />
    </>
  );
}

/** The main answer. On a phone it stays in view while the form scrolls. */
export function Verdict<Answer>(props: AnswerProps<Answer>) {
  return (
    <section class="card verdict" aria-label="Result">
      <Status asked={props.asked} first />
      <div aria-live="polite" aria-atomic="true">
        <Faded {...props} />
      </div>
    </section>
  );
}

interface Share {
  name: string;
  label: string;
  chance: number;
}

export function Odds(props: { shares: [Share, Share]; certain?: boolean }) {
  const { shares, certain } = props;
  const between = Math.max(0, 1 - shares[0].chance - shares[1].chance);
  return (
    <>
      <dl class="odds">
        {shares.map(({ name, label, chance }) => (
          <div key={name}>
            <dt>{label}</dt>
            <dd>
              <Value name={name} value={chance} text={percent(chance, certain)} />
            </dd>
          </div>
        ))}
      </dl>
      <div class="split" aria-hidden="true">
        {[shares[0].chance, between, shares[1].chance].map((share, place) => (
          <span key={place} style={{ width: `${100 * share}%` }} />
        ))}
      </div>
    </>
  );
}

/** A rounded figure that carries its full value. */
export function Value({ name, value, text }: { name: string; value: number; text: string }) {
  return (
    <data data-name={name} value={String(value)} title={String(value)}>
      {text}
    </data>
  );
}

export function Facts({
  facts,
}: {
  facts: [label: string, value: ComponentChildren, note?: string][];
}) {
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
}

export function Table({ caption, headings, rows, words = 1 }: TableProps) {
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
          {rows.map((row, place) => (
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
    </section>
  );
}
