// Form controls. Each reads and writes one named field.

import { type ComponentChildren, createContext } from "preact";
import { useContext, useId } from "preact/hooks";
import type { Refusal } from "../engine/protocol.ts";
import { refusalInWords } from "../format.ts";
import { type Change, type Fields, LONGEST_TEXT } from "../link.ts";

export interface FormProps {
  fields: Fields;
  change: Change;
}

export const Form = createContext<FormProps & { refusals: (Refusal | null)[] }>({
  fields: {},
  change: () => {},
  refusals: [],
});

type Choices = readonly (readonly [value: string, label: string])[];

export function useField(name: string): [string, (value: string) => void] {
  const { fields, change } = useContext(Form);
  return [fields[name] ?? "", (value) => change({ [name]: value })];
}

/** A refusal names an argument, and after a dot it may name one `row` of it. */
function useRefusal(argument: string, row?: string): Refusal | null | undefined {
  return useContext(Form).refusals.find((refusal) => {
    const [named, namedRow] = refusal?.argument?.split(".") ?? [];
    return named === argument && (!row || !namedRow || namedRow === row);
  });
}

/** The library's message about one of its arguments. */
export function Problem({ argument }: { argument: string }) {
  const refusal = useRefusal(argument);
  return refusal ? (
    <p class="problem" id={`problem-${argument}`} role="alert">
      {refusalInWords(refusal)}
    </p>
  ) : null;
}

interface TextProps {
  value: string;
  onChange(value: string): void;
  /** The library's name for what is typed here. */
  argument: string;
  row?: string;
  id?: string;
  label?: string;
  placeholder?: string;
  decimal?: boolean;
}

export function TextInput({
  value,
  onChange,
  argument,
  row,
  id,
  label,
  placeholder,
  decimal,
}: TextProps) {
  const refused = Boolean(useRefusal(argument, row));
  return (
    <input
      id={id}
      type="text"
      class={value.length > 7 ? "long" : undefined}
      inputMode={decimal ? "decimal" : "numeric"}
      autocomplete="off"
      maxLength={LONGEST_TEXT}
      value={value}
      placeholder={placeholder}
      aria-label={label}
      aria-invalid={refused}
      aria-describedby={refused ? `problem-${argument}` : undefined}
      onInput={(event) => onChange(event.currentTarget.value)}
      onFocus={(event) => event.currentTarget.select()}
    />
  );
}

export function Stepper(props: TextProps & { name: string }) {
  const { value, onChange, name } = props;
  const step = (by: number) => {
    const count = Math.max(0, (Number.parseInt(value.replace(/[,_\s]/g, ""), 10) || 0) + by);
    onChange(count || !props.placeholder ? String(count) : "");
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    step(by);
  };
  // The arrow keys do the buttons' job, so a keyboard need not stop at them.
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the input inside
    <span class="stepper" onKeyDown={onKeyDown}>
      <button type="button" tabIndex={-1} aria-label={`Fewer: ${name}`} onClick={() => step(-1)}>
        −
      </button>
      <TextInput {...props} />
      <button type="button" tabIndex={-1} aria-label={`More: ${name}`} onClick={() => step(1)}>
        +
      </button>
    </span>
  );
}

interface FieldProps {
  name: string;
  label: string;
  hint?: string;
  placeholder?: string;
}

export function CountField({ name, label, hint, placeholder }: FieldProps) {
  const [value, onChange] = useField(name);
  const id = useId();
  return (
    <div class={`field ${name}`}>
      <label for={id}>{label}</label>
      <Stepper {...{ id, value, onChange, placeholder }} name={label} argument={name} />
      {hint && <p class="hint">{hint}</p>}
      <Problem argument={name} />
    </div>
  );
}

export function Check({ name, label }: FieldProps) {
  const [value, onChange] = useField(name);
  return (
    <label class="check">
      <input type="checkbox" checked={value === "1"} onChange={() => onChange(value ? "" : "1")} />
      {label}
    </label>
  );
}

export function Segmented({ name, label, choices }: FieldProps & { choices: Choices }) {
  const [value, onChange] = useField(name);
  return (
    <fieldset>
      <legend>{label}</legend>
      <div class="segmented">
        {choices.map(([choice, text]) => (
          <label key={choice}>
            <input
              type="radio"
              name={name}
              checked={choice === value}
              onChange={() => onChange(choice)}
            />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Options({ choices }: { choices: Choices }) {
  return (
    <>
      {choices.map(([choice, text]) => (
        <option key={choice} value={choice}>
          {text}
        </option>
      ))}
    </>
  );
}

export function Select({ name, label, choices }: FieldProps & { choices: Choices }) {
  const [value, onChange] = useField(name);
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value || choices[0]?.[0]}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        <Options choices={choices} />
      </select>
    </div>
  );
}

export function Card({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="card" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
