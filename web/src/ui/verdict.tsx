// The pinned card: the headline and the notices, in view while the form scrolls.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useForm } from "./context.ts";
import { Button } from "./layout.tsx";
import { type AnswerProps, Faded, Starting, Status } from "./status.tsx";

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

// Notices are folded if with them the card would take more of the screen's height than this.
const MOST_OF_THE_SCREEN = 0.37;
const ONE_NOTICE_PX = 56;

function Notices() {
  const { notices } = useForm();
  const list = useRef<HTMLDivElement>(null);
  const said = JSON.stringify(notices);
  const [fold, setFold] = useState<{ said: string; isOpen: boolean } | null>(null);
  const isTall = fold?.said === said;
  const isFolded = isTall && !fold.isOpen;
  useLayoutEffect(() => {
    const element = list.current?.closest(".card") as HTMLElement;
    const measure = () => {
      const canShrink = (list.current?.offsetHeight ?? 0) > ONE_NOTICE_PX;
      if (!isTall && canShrink && element.offsetHeight > MOST_OF_THE_SCREEN * innerHeight) {
        setFold({ said, isOpen: false });
      }
    };
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(element);
    return () => observer.disconnect();
  }, [said, isTall]);

  const sign = !isFolded ? "×" : notices.length > 1 ? `+${notices.length - 1}` : "…";
  return (
    <div class="notices" data-folded={isFolded || undefined}>
      <div role="status" ref={list}>
        {notices.map(({ text, problem, action }, place) => (
          <p
            key={text}
            class={[problem && "problem", isFolded && place && "unseen"].filter(Boolean).join(" ")}
            role={problem ? "alert" : undefined}
          >
            <span>{text}</span>
            {action && !(isFolded && place) && <Button onClick={action[1]}>{action[0]}</Button>}
          </p>
        ))}
      </div>
      {isTall && (
        <Button
          label={`${sign} ${isFolded ? "Show the notices in full" : "Fold the notices"}`}
          onClick={() => setFold({ said, isOpen: isFolded })}
        >
          {sign}
        </Button>
      )}
    </div>
  );
}

interface VerdictProps<Answer> extends AnswerProps<Answer> {
  /** It stands in for the answer until that comes. */
  meanwhile?: ComponentChildren;
  above?: ComponentChildren;
}

/** The main answer. */
export function Verdict<Answer>(props: VerdictProps<Answer>) {
  const { asked, meanwhile, above } = props;
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => keepFocusClear(card.current as HTMLElement), []);
  const standIn = asked.busy && meanwhile;
  return (
    <section class="card verdict" aria-label="Result" ref={card} tabIndex={-1}>
      <Notices />
      {above}
      {asked.busy && <Starting />}
      <Status asked={asked} />
      <div aria-live="polite" aria-atomic="true">
        {standIn && <div class="answer">{standIn}</div>}
        <Faded asked={standIn ? { ...asked, answer: null } : asked}>{props.children}</Faded>
      </div>
    </section>
  );
}
