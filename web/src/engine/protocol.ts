// What the page and the worker say to each other. python/bridge.py answers the questions.

export type Bin = [label: string, chance: number];
export type Force = Record<string, number>;
type TypedForce = Record<string, string>;

export interface Spread {
  mean: number;
  low: number;
  high: number;
}

export interface RiskQuestion {
  modifiers: Record<string, boolean>;
  balanced: boolean;
  stack: boolean;
  attackers: string;
  defenders: string;
  stop_until: string;
}

export interface AlliesQuestion {
  ruleset: string;
  sea: boolean;
  attacker: TypedForce;
  defender: TypedForce;
  bombard: TypedForce;
  counts: Record<string, string>;
  options: Record<string, boolean | string[]>;
}

export interface Questions {
  risk_odds: RiskQuestion;
  risk_losses: RiskQuestion;
  risk_path: RiskQuestion & { territories: string[] };
  risk_needed: RiskQuestion & { territories: string[]; chance: string };
  allies_battle: AlliesQuestion;
  allies_rounds: AlliesQuestion;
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

export interface Round extends Verdicts {
  round: number;
  fighting: number;
  attacker_units: number;
  defender_units: number;
}

export interface Answers {
  risk_odds: {
    balanced: boolean;
    win_chance: number;
    ladder: { chance: number; troops_needed: number | null }[];
  };
  risk_losses: {
    rules: string;
    balanced: boolean;
    attacker_losses: Spread;
    defender_losses: Spread;
    wins: Bin[];
    holds: Bin[];
  };
  risk_path: {
    balanced: boolean;
    defenders: number[];
    capture_chances: number[];
    win_chance: number;
    arrivals: Spread | null;
  };
  risk_needed: { chance: number; troops_needed: number; territories: number };
  allies_battle: Verdicts & {
    sea: boolean;
    attacker_ipc_lost: { mean: number };
    defender_ipc_lost: { mean: number };
    ipc_swing: { mean: number };
    swing_bins: Bin[];
    outcomes: { attackers: Force; defenders: Force; chance: number }[];
    retreat_rule: { attackers: Force; condition: string; chance: number }[];
  };
  allies_rounds: { rounds: Round[] };
}

export type Kind = keyof Questions;

export interface Refusal {
  message: string;
  argument: string | null;
}

export type Reply<Answer> = { answer: Answer } | { refusal: Refusal };

export type Startup =
  | { stage: "downloading"; share: number }
  | { stage: "starting" }
  | { stage: "ready" }
  | { stage: "failed"; message: string };

export type FromWorker = { startup: Startup } | { progress: number } | { reply: string };
