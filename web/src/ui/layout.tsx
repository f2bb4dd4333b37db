// The frame of a game's page: two columns of cards.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Asked } from "../engine/hooks.ts";
import type { Notice } from "../state/desk.ts";
import { Form, useForm } from "./context.ts";

interface PageProps {
  /** The questions whose refusals mark the form's fields. */
  asked: Asked<unknown>[];
  /** What the pinned card should say for as long as it is so. */
  notices?: (Notice | false)[];
  form: ComponentChildren;
  /** The answers, with a `Verdict` first. */
  children: ComponentChildren;
}

export function Page({ asked, notices = [], form, children }: PageProps) {
  const outer = useForm();
  const problems = asked.flatMap(({ refusal }) => refusal?.problems ?? []);
  // So that an answer need not wait for a form that is the same to be drawn again.
  const marked = useMemo(() => ({ ...outer, problems }), [outer, JSON.stringify(problems)]);
  const told = [...outer.notices, ...notices.filter((notice) => notice !== false)];
  return (
    <div class="page">
      <div class="questions">
        <Form.Provider value={marked}>{form}</Form.Provider>
      </div>
      <div class="answers">
        <Form.Provider value={{ ...marked, notices: told }}>{children}</Form.Provider>
      </div>
    </div>
  );
}

export function Card({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="card" aria-label={title} tabIndex={-1}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

interface FoldProps {
  title: string;
  /** What is set inside. It opens the fold and stands by the title, so no setting is hidden. */
  inUse?: string | boolean;
  /** As a card of its own, and not a part of one. */
  card?: boolean;
  /** Drawn only while open, so a question that is asked in here waits until then. */
  children: ComponentChildren;
}

export function Fold({ title, inUse, card, children }: FoldProps) {
  const [open, setOpen] = useState(Boolean(inUse));
  useLayoutEffect(() => {
    if (inUse) setOpen(true);
  }, [Boolean(inUse)]);
  return (
    <details
      class={card ? "card fold" : "fold"}
      open={open}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        {card ? <h2>{title}</h2> : title}
        {inUse && <small class="badge">{inUse === true ? "in use" : inUse}</small>}
      </summary>
      {open && <div class="folded">{children}</div>}
    </details>
  );
}

interface ButtonProps {
  onClick(): void;
  /** Its name, if its text is only a sign. */
  label?: string;
  disabled?: boolean;
  /** Whether a double tap is meant to act twice. */
  repeats?: boolean;
  children: ComponentChildren;
}

/** For a control that is about to go: the focus passes to its card, or to the title of that fold. */
export function passFocusOn(control: Element | null): void {
  if (!control?.contains(document.activeElement)) return;
  const card = control.closest<HTMLElement>(".card");
  (card?.querySelector<HTMLElement>(":scope > summary") ?? card)?.focus({ preventScroll: true });
}

/** If it goes while it has the focus, as Cancel or × do, the focus passes to its card. */
export function Button({ onClick, label, disabled, repeats, children }: ButtonProps) {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const element = button.current;
    return () => passFocusOn(element);
  }, []);
  return (
    <button
      type="button"
      ref={button}
      class={label && "icon"}
      aria-label={label}
      aria-disabled={disabled}
      data-once={!repeats || undefined}
      onClick={disabled ? undefined : onClick}
    >
      {children}
    </button>
  );
}
