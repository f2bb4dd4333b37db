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

/** The sequels are places in `Plan.attacks`: from the territory taken, then from the source. */
type Move = [moveIn: number, ahead: number | null, behind: number | null];

export interface PlannedAttack {
  source: string;
  target: string;
  defenders: number;
  /** For 1 survivor, for 2, and so on. Null where they are too few to go on. */
  moves: (Move | null)[];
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
