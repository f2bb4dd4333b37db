// The conquest question, which python/bridge/risk/conquest.py answers.

import { kind } from "../../engine/protocol.ts";
import type { Report } from "../../ui/report.tsx";
import type { Dice } from "../protocol.ts";
import type { Role } from "./board.ts";

export interface Position extends Dice {
  /** After an enemy's troops come its modifiers: "3:wall". */
  board: { name: string; role: Role; troops: string }[];
  /** For another map, in place of `board`. */
  typed: { borders: string; stacks: string; targets: string; through: string } | null;
  place: string;
}

interface Conquest extends Position {
  /** Whether to word every case, however rare. */
  full: boolean;
  /** Whether to work it out even if that is slow. */
  patient: boolean;
}

/**
 * What to do when the winner has from `first` to `last` troops left: Python's `Run`. The sequels
 * are places in `Plan.attacks`.
 */
export type Run = [first: number, last: number, moveIn: number, sequels: number[]];

export interface PlannedAttack {
  source: string;
  target: string;
  defenders: number;
  /** The most survivors that there can be. */
  most: number;
  /** After any other ending the conquest has failed. */
  wins: Run[];
  defeats: Run[];
}

export interface Plan {
  placement: Record<string, number>;
  attacks: PlannedAttack[];
  first_attacks: number[];
  main_line: number[];
  report: Report;
}

/** The plan is null if it is slow, and waits to be asked for. */
export const PLAN = kind<Conquest, { plan: Plan | null }>("risk.conquest.plan");
