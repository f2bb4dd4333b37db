// What every control can reach: the fields, what is wrong with them, and a way to speak.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Problem } from "../engine/protocol.ts";
import type { Change, Fields } from "../state/game.ts";

/** A line in the pinned card, which is in view wherever the player has scrolled to. */
export interface Notice {
  text: string;
  problem?: boolean;
  action?: [label: string, act: () => void];
}

interface FormState {
  fields: Fields;
  change: Change;
  /** Shows a notice until the battle next changes. Call it along with the `change` it tells of. */
  say(notice: Notice): void;
  notices: Notice[];
  problems: Problem[];
}

export const Form = createContext(null as unknown as FormState);

export const useForm = () => useContext(Form);

export function useField(name: string): [string, (value: string) => void] {
  const { fields, change } = useForm();
  return [fields[name] ?? "", (value) => change({ [name]: value })];
}

export const useProblem = (field: string) =>
  useForm().problems.find((problem) => problem.field === field);

/** For a change to many fields at once: makes it, says what it did, and offers to undo it. */
export function useUndoable(): (changes: Fields, text: string) => void {
  const { fields, change, say } = useForm();
  return (changes, text) => {
    const before = Object.fromEntries(Object.keys(changes).map((key) => [key, fields[key] ?? ""]));
    change(changes);
    say({ text, action: ["Undo", () => change(before)] });
  };
}
