// The Risk questions, which python/bridge/risk answers. Counts travel as they were typed.

import { kind } from "../engine/protocol.ts";
import type { Report } from "../ui/report.tsx";

export interface Dice {
  /** These two hold only the fields that are filled in, by the library's keywords. */
  modifiers: Record<string, string>;
  dice: Record<string, string>;
  balanced: boolean;
  stack: boolean;
}

/** All of the form but the attackers. */
export interface Target extends Dice {
  defenders: string;
  stop_until: string;
  territories: string[];
}

export type Attack = Target & { attackers: string };

/** A count that is not set is empty. */
type Stacks = Attack & { others: string[]; counter: string; retreat_at: string };

type Goal = Target & { others: string[]; chance?: string };

export const ODDS = kind<Attack, Report>("risk.battle.odds");
export const LOSSES = kind<Attack, Report>("risk.battle.losses");
export const NEEDED = kind<Goal, Report>("risk.battle.needed");
export const COMBINED = kind<Stacks, Report>("risk.stacks.odds");
export const NEEDED_BESIDE = kind<Goal, Report>("risk.stacks.needed");
export const HOLD = kind<Stacks, Report>("risk.stacks.hold");
export const HINT = kind<Attack, Report>("risk.decisions.hint");
export const ADVICE = kind<Attack & { full: boolean }, Report>("risk.decisions.advice");
export const DEFENCE = kind<Attack & { full: boolean }, Report>("risk.decisions.defence");
export const RETREAT = kind<Stacks, Report>("risk.decisions.retreat");
