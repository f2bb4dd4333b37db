// Bare inputs, which show a value and report changes. form.tsx binds them to named fields.

import { useId } from "preact/hooks";
import { LONGEST_TEXT, plainCount } from "../state/game.ts";
import { useProblem } from "./context.ts";

export type Choices = readonly (readonly [value: string, label: string])[];

const idOf = (argument: string) => `problem-${argument.replaceAll(".", "-")}`;

/** What is wrong with one of the library's arguments, or with one row of it: "attacker.tank". */
export function Problem({ argument }: { argument: string }) {
  const problem = useProblem(argument);
  return problem ? (
    <p class="problem" id={idOf(argument)}>
      {problem.message}
    </p>
  ) : null;
}

/** The attributes that mark a control as wrong. A fault of a whole argument marks its filled rows. */
export function useMarking(argument: string, value: string) {
  const [own, whole] = [useProblem(argument), useProblem(argument.split(".")[0] ?? "")];
  const problem = own ?? (value ? whole : undefined);
  return {
    "aria-invalid": problem !== undefined,
    "aria-describedby": problem && idOf(problem.field ?? ""),
  };
}

export interface TextProps {
  value: string;
  onChange(value: string): void;
  /** The name by which a `Problem` knows what is typed here. */
  argument: string;
  id?: string;
  label?: string;
  placeholder?: string;
  keyboard?: "numeric" | "decimal" | "text";
  longest?: number;
  /** More than one makes it a text area. */
  lines?: number;
}

export function TextInput(props: TextProps) {
  const { value, onChange, argument, keyboard = "text", longest = LONGEST_TEXT, lines = 1 } = props;
  const shared = {
    ...useMarking(argument, value),
    id: props.id,
    value,
    placeholder: props.placeholder,
    maxLength: longest,
    autocomplete: "off",
    spellcheck: false,
    "aria-label": props.label,
    onInput: (event: Event) => onChange((event.currentTarget as HTMLInputElement).value),
  };
  if (lines > 1) return <textarea {...shared} rows={lines} />;
  return (
    <input
      {...shared}
      type="text"
      inputMode={keyboard}
      onFocus={keyboard === "text" ? undefined : (event) => event.currentTarget.select()}
    />
  );
}

export interface Steps {
  /** The count that an empty field stands for. Without one, it stands for nothing yet. */
  blank?: number;
  /** As `blank`, but a step to this count is written out. */
  from?: number;
  least?: number;
  most?: number;
}

export function Stepper(props: TextProps & Steps & { name: string }) {
  const { value, onChange, name, blank, least = 0, most = Infinity } = props;
  const placeholder = props.placeholder ?? blank?.toString();
  // Text that only Python can read, such as 1k, is not stepped: it would become another number.
  const count = value.trim() ? plainCount(value) : (blank ?? props.from ?? 0);
  const stepped = (by: number) => {
    const next = count === null ? null : Math.min(most, Math.max(least, count + by));
    return next === null || count === null || (next - count) * by <= 0 ? null : next;
  };
  const step = (by: number) => {
    const next = stepped(by);
    if (next !== null) onChange(next === blank ? "" : String(next));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    step(by);
  };
  // The arrow keys do the buttons' job, so a keyboard need not stop at them.
  const button = (by: number, label: string, sign: string) => (
    <button
      type="button"
      tabIndex={-1}
      class={stepped(by) === null ? "spent" : undefined}
      aria-label={`${label}: ${name}`}
      onClick={() => step(by)}
    >
      {sign}
    </button>
  );
  const letters = Math.max(2, (value || placeholder || "").length);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the input inside
    <span
      class="stepper"
      data-one-entry
      style={{ "--letters": String(letters) }}
      onKeyDown={onKeyDown}
    >
      {button(-1, "Fewer", "−")}
      <TextInput keyboard={least < 0 ? "text" : "numeric"} {...props} placeholder={placeholder} />
      {button(1, "More", "+")}
    </span>
  );
}

interface MenuProps {
  value: string;
  onChange(value: string): void;
  choices: Choices;
  argument?: string;
  id?: string;
  label?: string;
}

export function Menu({ value, onChange, choices, argument = "", id, label }: MenuProps) {
  return (
    <select
      {...useMarking(argument, value)}
      id={id}
      aria-label={label}
      value={value || choices[0]?.[0]}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {choices.map(([choice, text]) => (
        <option key={choice} value={choice}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Radios({ label, choices, value, onChange }: Omit<MenuProps, "argument" | "id">) {
  const name = useId();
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
