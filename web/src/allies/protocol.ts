// The Axis & Allies questions, which python/bridge/allies answers. Counts travel as typed.
// A chance in an answer is 0 or 1 only if it is certain.

import { type Bin, kind } from "../engine/protocol.ts";
import type { Side } from "./army.ts";
import type { Edition, RulesFile } from "./editions.ts";
import type { Share } from "./old/verdict.tsx";

export type Force = Record<string, number>;
export type TypedForce = Record<string, string>;

/** An attacking force and the options of its battle. */
export interface Attack {
  /** The names by which to refuse the force, and to put before those of the options. */
  name: string;
  scope: string;
  attacker: TypedForce;
  counts: Record<string, string>;
  options: Record<string, boolean | string[]>;
}

export interface Question extends Attack {
  ruleset: string;
  rules_file?: RulesFile;
  sea: boolean;
  defender: TypedForce;
  bombard: TypedForce;
  landed?: TypedForce;
  waves?: Attack[];
  counter?: Attack & { defender: TypedForce };
  crossing?: Attack & { defender: TypedForce };
  loads?: { cargo: TypedForce; transports: string }[];
}

export interface Losses {
  attacker_ipc_lost: number;
  defender_ipc_lost: number;
  ipc_swing: number;
  /** Null where it takes a question of its own. */
  swing_bins: Bin[] | null;
}

export interface UnitFate {
  name: string;
  survivors: number;
  wiped_out: number;
}

export interface Battle {
  /** Stands before the names of its figures. */
  name: string;
  title: string;
  /** The chance that it is fought. Its other figures suppose that it is. */
  fought: number;
  /** The chance that its attacker gets what it came for. */
  won: number;
  endings: Share[];
  units: Record<Side, UnitFate[]>;
  outcomes: { attackers: Force; defenders: Force; chance: number }[];
  retreat: {
    rows: [chance: string, attackers: string, condition: string][];
    instructions: string;
    partial: boolean;
  } | null;
}

export interface Odds extends Losses {
  shares: [Share, Share];
  between: Share[];
  battles: Battle[];
  /** In an invasion, the chance that some of it lands, and the mean IPC that sinks. */
  cargo?: { lands: number; ipc_lost: number };
  /** The parts of the question that have no effect. */
  notes: string[];
}

export interface Round {
  round: number;
  attacker_wins: number;
  defender_wins: number;
  both_destroyed: number;
  unresolved: number;
  fighting: number;
  attacker_units: number;
  defender_units: number;
}

export interface Raid extends Losses {
  damage: number;
  headline: string;
  chances: Share[];
  damage_bins: Bin[];
}

export interface Advice {
  headline: string;
  pressing_worth: number;
  retreating_worth: number | null;
  prospects: Share[];
}

export interface Purchase {
  units: Force;
  /** The buyer's force with them. */
  force: Force;
  headline: string;
  method: string;
  notes: string[];
  aim: string;
  ladder: { units: Force; cost: number; chance: number }[];
}

interface Shopping {
  buyer: Side;
  /** The most of each kind on offer. An empty count is no limit. */
  units: TypedForce;
  most_units: string;
  chance?: string;
  budget?: string;
}

interface Position {
  left: Record<Side, TypedForce> & { orders: Record<string, string[]> };
}

export const BATTLE = kind<Question, Odds>("allies.battle.odds");
export const ROUNDS = kind<Question, { rounds: Round[] }>("allies.battle.rounds");
export const WAVES = kind<Question, Odds>("allies.sequels.waves");
export const SWING = kind<Question, { bins: Bin[] }>("allies.sequels.swing");
export const TRADE = kind<Question, Odds>("allies.sequels.trade");
export const INVASION = kind<Question, Odds>("allies.invasion.odds");
export const RAID = kind<Question & { cap: string; anti_air: boolean }, Raid>("allies.raids.odds");
export const ADVICE = kind<Question & Position, Advice>("allies.position.advice");
export const BEST_BUY = kind<Question & Shopping, Purchase>("allies.choices.buy");
export const BEST_ORDER = kind<
  Question & { side: Side; goal: string },
  { order: string[]; headline: string; method: string }
>("allies.choices.order");
export const HOUSE_RULES = kind<{ file: RulesFile }, { edition: Edition } | { fault: string }>(
  "allies.house.describe",
);
