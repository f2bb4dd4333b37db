// The Risk questions, which python/bridge/risk answers. Counts travel as they were typed.

import { type Bin, kind, type Spread } from "../engine/protocol.ts";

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

export interface Path {
  /** The chance of taking each territory, and whether a 0 or 1 there is more than a rounding. */
  steps: { defenders: number; chance: number; certain: boolean }[];
  mean_loss: number;
  arrivals: Spread | null;
}

export interface Chances {
  /** Of taking every territory. */
  win_chance: number;
  certain: boolean;
  path: Path | null;
}

export interface Losses {
  rules: string;
  balanced: boolean;
  attacker_losses: Spread;
  defender_losses: Spread;
  /** Null where that ending is too unlikely to draw. */
  attacker_losses_if_won: Spread | null;
  defender_losses_if_held: Spread | null;
  wins: Bin[];
  holds: Bin[];
}

export interface Ladder {
  rungs: { chance: number; troops_needed: number | null }[];
}

export interface Needed {
  chance: number;
  troops_needed: number;
}

export interface Advice {
  win_chance: number;
  blitzing_chance: number;
  rolling_chance: number;
  /** The troops of an attack limit, which the text does not count. */
  held_back: number;
  text: {
    now: string;
    commit: string;
    chances: [label: string, percent: string][];
    switch: string;
    switch_rows: string[][];
    notes: string[];
  };
}

export interface Defence {
  win_chance: number;
  rule_chance: number;
  all_dice_chance: number;
  held_back: number;
  text: {
    chances: [label: string, percent: string][];
    rule: string[];
    first_roll: string;
    exceptions: string[][];
    is_complete: boolean;
  };
}

export const ODDS = kind<Attack, Chances>("risk.battle.odds");
export const LOSSES = kind<Attack, Losses>("risk.battle.losses");
export const LADDER = kind<Target, Ladder>("risk.battle.ladder");
export const NEEDED = kind<Target & { chance: string }, Needed>("risk.battle.needed");
export const HINT = kind<Attack, { hint: string | null }>("risk.decisions.hint");
export const ADVICE = kind<Attack, Advice>("risk.decisions.advice");
export const DEFENCE = kind<Attack & { full: boolean }, Defence>("risk.decisions.defence");
export const RETREAT = kind<Attack & { retreat_at: string }, Chances & Losses>(
  "risk.decisions.retreat",
);
