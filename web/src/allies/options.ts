// The library's options, as the form holds them. Nothing here lists them, so a new one just appears.

import { type Accepts, isFlag, isText, oneOf } from "../state/game.ts";
import type { Army } from "./army.ts";
import { type Option, options } from "./editions.ts";

/** One menu, in the field `low_luck`, stands for two options. */
export const LOW_LUCK = [
  ["off", "Off"],
  ["all", "All dice"],
  ["combat", "Not anti-air"],
  ["aa", "Anti-air only"],
] as const;

const BY_THE_MENU = ["low_luck", "low_luck_aa"];

/** With no choice, the rules have their way. */
export const lowLuckOf = (choice = "") =>
  choice && {
    low_luck: choice === "all" || choice === "combat",
    low_luck_aa: choice === "all" || choice === "aa",
  };

/** Those with a field of their name. The others have controls that were made for them. */
export const SIMPLE = options.filter(
  ({ name, kind, group }) =>
    !["force", "order", "technologies"].includes(kind) &&
    group !== "Under way" &&
    !(
      group === "Landing" ||
      BY_THE_MENU.includes(name) ||
      (group === "Retreat" && kind === "switch")
    ),
);

/** The rules by which an attacker may leave. The field `retreat` lists those that are ticked. */
export const RETREATS = options.filter(({ group, serves }) => group === "Retreat" && !serves);

export function acceptsOf({ kind, choices }: Option): Accepts {
  return kind === "switch" ? isFlag : kind === "choice" ? oneOf(choices) : isText;
}

const appliesAt = (sea: boolean) => (option: Option) => option.place !== (sea ? "land" : "sea");

/** A side's options other than retreats or, for no side, the rules of the whole game. */
export const settingsOf = (side: Option["side"], sea: boolean) =>
  SIMPLE.filter((each) => each.side === side && each.group !== "Retreat").filter(appliesAt(sea));

export const retreatsOf = (attacker: Army): Option[] =>
  RETREATS.filter(({ name }) => attacker.setting("retreat").split(",").includes(name));

/** The numbers that a retreat rule asks for. */
export const numbersOf = (rule: Option, sea: boolean) =>
  SIMPLE.filter(({ name, serves }) => (serves || name) === rule.name).filter(appliesAt(sea));
