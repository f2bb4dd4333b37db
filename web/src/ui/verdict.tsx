// The pinned card: the headline and the notices, in view while the form scrolls.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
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
