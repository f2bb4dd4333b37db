// The Axis & Allies questions, which python/bridge/allies answers. Counts travel as typed.

import { kind } from "../engine/protocol.ts";
import type { Report } from "../ui/report.tsx";
import type { Figure } from "../ui/results.tsx";
import type { Side } from "./army.ts";
import type { HouseRules, RulesFile } from "./editions.ts";
import type { Turn } from "./order.ts";

export type Force = Record<string, number>;
export type TypedForce = Record<string, string>;

/** An attacking force and the options of its battle. */
export interface Attack {
  /** The names by which to refuse the force, and to put before those of the options. */
  name: string;
  scope: string;
  attacker: TypedForce;
  counts: Record<string, string>;
  options: Record<string, boolean | string | string[]>;
}

export interface Question extends Attack {
  ruleset: string;
  rules_file?: RulesFile;
  sea: boolean;
  defender: TypedForce;
  bombard: TypedForce;
  landed?: TypedForce;
  waves?: (Attack & { joining: TypedForce; leaving: TypedForce })[];
  counter?: Attack & { defender: TypedForce };
  crossing?: Attack & { defender: TypedForce };
  sea_battle?: boolean;
  loads?: { cargo: TypedForce; transports: string }[];
  /** Whether to chart the swing of waves or a trade, which takes far longer than the rest. */
  chart?: boolean;
}

export interface Purchase {
  /** The fields with which the battle is fought as the search supposed. */
  play: Record<string, string>;
  units: Force;
  words: string;
  /** The buyer's force with them. */
  force: Force;
  report: Report;
}

export interface BestPlay {
  /** What gives any question about this battle best play. Null if it says how losses are taken. */
  options: { goal: string } | null;
  /** Null if it would take long, and has not been asked for. */
  report: Report | null;
}

export interface Position extends Question {
  left: Record<Side, TypedForce>;
  /** The attacker's units that have retreated. */
  withdrawn: TypedForce;
}

export interface Standing {
  /** The chance from here on, or how lucky the end was. */
  pinned: Report;
  /** Null once the battle is over. */
  advice: Report | null;
  /** What a retreat would leave behind. Null if there can be none. */
  stays: Force | null;
}

/** The dice of one side in one phase of a round. */
export interface Volley {
  name: string;
  title: string;
  counts: { name: string; label: string; most: number }[];
  /** The ways to take the hits, the best first, each with its worth. */
  choices?: [words: string, worth: Figure][];
  pick?: number;
  fault?: string;
}

/** By the names of a round's counts and volleys. */
export interface Entered {
  hits: Record<string, number>;
  picks: Record<string, number>;
}

/** Its forces are in the player's own words. */
export interface WholeTurn {
  targets: { name: string; attacker: string; defender: string; scramble: string }[];
  /** Each reaches some of the targets, by their numbers from 1. */
  pools: { units: string; reach: number[] }[];
  for_swing: boolean;
}

interface Shopping {
  buyer: Side;
  /** The most of each kind on offer. An empty count is no limit. By default, any kind. */
  units?: TypedForce;
  most_units: string;
  chance?: string;
  budget?: string;
  /** Whether the budget is spent for the best swing, and not the best chance. */
  for_swing: boolean;
}

export const BATTLE = kind<Question, Report>("allies.battle.odds");
export const ROUNDS = kind<Question, Report>("allies.battle.rounds");
export const WAVES = kind<Question, Report>("allies.battle.waves");
export const TRADE = kind<Question, Report>("allies.battle.trade");
export const INVASION = kind<Question, Report>("allies.invasion.odds");
export const RAID = kind<Question & { cap: string; anti_air: boolean }, Report>(
  "allies.raids.odds",
);
export const BEST_PLAY = kind<Question & { of: string; patient: boolean }, BestPlay>(
  "allies.play.best",
);
export const STANDING = kind<Position, Standing>("allies.position.standing");
export const NEXT_ROUND = kind<
  Position & Entered & { is_first: boolean },
  { volleys: Volley[]; left: Record<Side, Force> }
>("allies.next_round.volleys");
export const TURN = kind<Question & WholeTurn, Report>("allies.turn.best");
export const BEST_BUY = kind<Question & Shopping, Purchase>("allies.choices.buy");
export const BEST_ORDER = kind<
  Question & { side: Side; goal: string },
  { order: Turn[]; report: Report }
>("allies.choices.order");
export const HOUSE_RULES = kind<
  { file: RulesFile; game?: string },
  HouseRules | { fault: string; games: string[] }
>("allies.house.describe");
export const FORCE = kind<
  Pick<Question, "ruleset" | "rules_file"> & { text: string; argument: string },
  Force
>("allies.house.force");
