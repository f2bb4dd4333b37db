// The pinned card: the headline and the notices, in view while the form scrolls.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { percent } from "../../format.ts";
import { useForm } from "../../ui/context.ts";
import { Button } from "../../ui/layout.tsx";
import { type AnswerProps, Faded, Starting, Status } from "../../ui/status.tsx";
import type { Colour } from "./chart.tsx";
import { Value } from "./results.tsx";

/** Tells the style sheet the card's height, so that the focus is never scrolled to beneath it. */
function keepFocusClear(card: HTMLElement): () => void {
  const observer = new ResizeObserver(() => {
    document.documentElement.style.setProperty("--pinned", `${card.offsetHeight}px`);
    const focused = document.querySelector(":focus-visible");
    if (focused && !card.contains(focused) && overlaps(focused, card)) {
      focused.scrollIntoView({ block: "nearest" });
    }
  });
  observer.observe(card);
  return () => observer.disconnect();
}

function overlaps(one: Element, other: Element): boolean {
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  return a.top < b.bottom && b.top < a.bottom && a.left < b.right && b.left < a.right;
}

/** The main answer. `meanwhile` stands in for it until it comes. */
export function Verdict<Answer>(props: AnswerProps<Answer> & { meanwhile?: ComponentChildren }) {
  const { asked, meanwhile } = props;
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => keepFocusClear(card.current as HTMLElement), []);
  const standIn = asked.busy && meanwhile;
  return (
    <section class="card verdict" aria-label="Result" ref={card} tabIndex={-1}>
      <div class="notices" role="status">
        {useForm().notices.map(({ text, problem, action }) => (
          <p
            key={text}
            class={problem ? "problem" : undefined}
            role={problem ? "alert" : undefined}
          >
            <span>{text}</span>
            {action && <Button onClick={action[1]}>{action[0]}</Button>}
          </p>
        ))}
      </div>
      {asked.busy && <Starting />}
      <Status asked={asked} />
      <div aria-live="polite" aria-atomic="true">
        {standIn && <div class="answer">{standIn}</div>}
        <Faded asked={standIn ? { ...asked, answer: null } : asked}>{props.children}</Faded>
      </div>
    </section>
  );
}

export interface Share {
  name: string;
  label: string;
  chance: number;
  colour?: Colour;
}

interface OddsProps {
  /** The attacker's and the defender's. */
  shares: [Share, Share];
  /** The other ways that it can end. Those that cannot happen are left out. */
  between?: Share[];
  /** Whether a chance of exactly 0 or 1 is more than a rounding. */
  certain?: boolean;
}

export function Odds({ shares: [first, last], between = [], certain = true }: OddsProps) {
  const others = between.filter(({ chance }) => chance > 0);
  const all = [{ colour: "attacker", ...first }, ...others, { colour: "defender", ...last }];
  const isSettled = all.filter(({ chance }) => chance > 0).length === 1;
  const figures = (shares: Share[]) =>
    shares.map(({ name, label, chance }) => (
      <div key={name}>
        <dt>{label}</dt>
        <dd>
          <Value
            name={name}
            value={chance}
            text={percent(chance, certain && (!chance || isSettled))}
          />
        </dd>
      </div>
    ));
  return (
    <>
      <dl class="odds">{figures([first, last])}</dl>
      <div class="split" aria-hidden="true">
        {all.map(({ name, chance, colour = "neutral" }) => (
          <span key={name} style={{ width: `${100 * chance}%`, background: `var(--${colour})` }} />
        ))}
      </div>
      {others.length > 0 && <dl class="asides">{figures(others)}</dl>}
    </>
  );
}
