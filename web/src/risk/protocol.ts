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

export const ODDS = kind<Attack, Report>("risk.battle.odds");
export const LOSSES = kind<Attack, Report>("risk.battle.losses");
export const NEEDED = kind<Target & { chance?: string }, Report>("risk.battle.needed");
export const HINT = kind<Attack, Report>("risk.decisions.hint");
export const ADVICE = kind<Attack & { full: boolean }, Report>("risk.decisions.advice");
export const DEFENCE = kind<Attack & { full: boolean }, Report>("risk.decisions.defence");
export const RETREAT = kind<Attack & { retreat_at: string }, Report>("risk.decisions.retreat");
