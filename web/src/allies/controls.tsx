// What several parts of the form share.

import type { ComponentChildren } from "preact";
import type { Asked } from "../engine/hooks.ts";
import { Form, useForm } from "../ui/context.ts";

/** A tick box that stands for more, or less, than one field. */
export function Tick(props: { label: string; checked: boolean; onChange(): void }) {
  return (
    <label class="check">
      <input type="checkbox" checked={props.checked} onChange={props.onChange} />
      {props.label}
    </label>
  );
}

/** Lets a question that only this part of the page asks mark its fields. */
export function Marked(props: { asked: Asked<unknown>; children: ComponentChildren }) {
  const value = { ...useForm(), problems: props.asked.refusal?.problems ?? [] };
  return <Form.Provider value={value}>{props.children}</Form.Provider>;
}
