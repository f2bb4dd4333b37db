// The Axis & Allies questions, which python/bridge/allies answers. Counts travel as typed.

import { type Bin, kind } from "../engine/protocol.ts";

export type Force = Record<string, number>;
export type TypedForce = Record<string, string>;

export interface Question {
  ruleset: string;
  sea: boolean;
  attacker: TypedForce;
  defender: TypedForce;
  bombard: TypedForce;
  counts: Record<string, string>;
  options: Record<string, boolean | string[]>;
}

interface Verdicts {
  attacker_wins: number;
  defender_wins: number;
  both_destroyed: number;
  unresolved: number;
  retreated: number;
  stalemate: number;
  attacker_captures: number;
  pruned: number;
}

export interface Battle extends Verdicts {
  sea: boolean;
  attacker_ipc_lost: number;
  defender_ipc_lost: number;
  ipc_swing: number;
  swing_bins: Bin[];
  outcomes: { attackers: Force; defenders: Force; chance: number }[];
  retreat_rule: { attackers: Force; condition: string; chance: number }[];
}

export interface Round extends Verdicts {
  round: number;
  fighting: number;
  attacker_units: number;
  defender_units: number;
}

export const BATTLE = kind<Question, Battle>("allies.battle.odds");
export const ROUNDS = kind<Question, { rounds: Round[] }>("allies.battle.rounds");
