// Labelled controls. Each reads and writes one named field, and shows what is wrong with it.

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Fields, View } from "../state/game.ts";
import { Form, useField, useForm } from "./context.ts";
import {
  type Choices,
  Menu,
  Problem,
  Radios,
  Stepper,
  type Steps,
  TextInput,
  type TextProps,
} from "./inputs.tsx";

interface FieldProps {
  name: string;
  label: string;
  hint?: string;
  /** The name by which the bridge refuses it, if that is not `name`. */
  argument?: string;
}

type Bound = Pick<TextProps, "id" | "value" | "onChange" | "argument">;

function Labelled(
  props: FieldProps & { side?: string; children(bound: Bound): ComponentChildren },
) {
  const { name, label, hint, side, argument = name } = props;
  const [value, onChange] = useField(name);
  const id = useId();
  return (
    <div class="field">
      <label for={id} class={side}>
        {label}
      </label>
      {props.children({ id, value, onChange, argument })}
      {hint && <p class="hint">{hint}</p>}
      <Problem argument={argument} />
    </div>
  );
}

export function CountField(
  props: FieldProps & Steps & { placeholder?: string; side?: "attacker" | "defender" },
) {
  const { label, placeholder, blank, least, most } = props;
  return (
    <Labelled {...props}>
      {(bound) => <Stepper {...bound} {...{ placeholder, blank, least, most }} name={label} />}
    </Labelled>
  );
}

export function TextField(
  props: FieldProps & Pick<TextProps, "placeholder" | "keyboard" | "longest" | "lines">,
) {
  const { placeholder, keyboard, longest, lines } = props;
  return (
    <Labelled {...props}>
      {(bound) => <TextInput {...bound} {...{ placeholder, keyboard, longest, lines }} />}
    </Labelled>
  );
}

export function Select(props: FieldProps & { choices: Choices }) {
  return <Labelled {...props}>{(bound) => <Menu {...bound} choices={props.choices} />}</Labelled>;
}

export function Check({ name, label, argument = name }: FieldProps) {
  const [value, onChange] = useField(name);
  return (
    <div>
      <label class="check">
        <input type="checkbox" checked={!!value} onChange={() => onChange(value ? "" : "1")} />
        {label}
      </label>
      <Problem argument={argument} />
    </div>
  );
}

/** Boxes for a field that lists the ticked ones, with commas. Any that has no box stays. */
export function Checks({
  name,
  label,
  choices,
  argument = name,
}: FieldProps & { choices: Choices }) {
  const [value, onChange] = useField(name);
  const ticked = value.split(",");
  const toggle = (choice: string) => {
    const all = new Set([...choices.map(([each]) => each), ...ticked.filter(Boolean)]);
    onChange([...all].filter((each) => ticked.includes(each) !== (each === choice)).join());
  };
  return (
    <fieldset>
      <legend>{label}</legend>
      <div class="checks">
        {choices.map(([choice, text]) => (
          <label key={choice} class="check">
            <input
              type="checkbox"
              checked={ticked.includes(choice)}
              onChange={() => toggle(choice)}
            />
            {text}
          </label>
        ))}
      </div>
      <Problem argument={argument} />
    </fieldset>
  );
}

export function Segmented({ name, label, choices }: FieldProps & { choices: Choices }) {
  const [value, onChange] = useField(name);
  return <Radios {...{ label, choices, value, onChange }} />;
}

/** A choice of views, by label. Where a label has several, it leads to the last one in use. */
export function ViewChoice(props: { label: string; choices: Record<string, readonly View[]> }) {
  const { label, choices } = props;
  const { view, turnTo } = useForm();
  const labels = Object.keys(choices);
  return (
    <Radios
      label={label}
      choices={labels.map((each) => [each, each])}
      value={labels.find((each) => choices[each]?.includes(view)) ?? ""}
      onChange={(chosen) => turnTo(choices[chosen] ?? [])}
    />
  );
}

interface ShowingProps {
  fields: Fields;
  change?(changes: Fields, told?: string): void;
  children: ComponentChildren;
}

/** The controls inside show these `fields` in place of the form's own, and may `change` otherwise. */
export function Showing({ fields, change, children }: ShowingProps) {
  const form = useForm();
  const value = { ...form, fields: { ...form.fields, ...fields }, change: change ?? form.change };
  return <Form.Provider value={value}>{children}</Form.Provider>;
}
