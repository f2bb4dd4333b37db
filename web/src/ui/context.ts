// What every control can reach: the fields, what is wrong with them, and a way to speak.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Problem } from "../engine/protocol.ts";
import type { Desk, Notice } from "../state/desk.ts";
import type { View } from "../state/game.ts";

interface FormState extends Pick<Desk, "fields" | "change" | "say"> {
  view: View;
  /** Goes to whichever of these was last in view. */
  turnTo(views: readonly View[]): void;
  notices: Notice[];
  problems: Problem[];
}

export const Form = createContext(null as unknown as FormState);

export const useForm = () => useContext(Form);

/** A field's text, and a way to set it. A change that is `told` can be undone. */
export function useField(name: string): [string, (value: string, told?: string) => void] {
  const { fields, change } = useForm();
  return [fields[name] ?? "", (value, told) => change({ [name]: value }, told)];
}

export const useProblem = (field: string) =>
  useForm().problems.find((problem) => problem.field === field);
