// The conquest question, which python/bridge/risk/conquest.py answers.

import { kind } from "../../engine/protocol.ts";
import type { Report } from "../../ui/report.tsx";
import type { Dice } from "../protocol.ts";
import type { Held, Role } from "./board.ts";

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
  /** For each battle so far: the attackers left after a win, or minus the defenders left. */
  played: number[];
}

export interface PlannedAttack {
  source: string;
  target: string;
  /** Those free to attack. They are known only for a battle that is next, or has been fought. */
  attackers: number;
  defenders: number;
}

/** After a defeat, none moved in. */
export type Fought = PlannedAttack & { moved_in: number };

/** All but `fought` is about the board as it stands after those battles. */
export interface Plan {
  fought: Fought[];
  /** An enemy's kind is in the words that were typed for it. */
  board: Held[];
  placement: Record<string, number>;
  /** The likeliest course of a success. It is empty once the conquest has succeeded or failed. */
  ahead: PlannedAttack[];
  report: Report;
}

export const GARRISON = kind<
  Position & { lose: string; enemy_place: string },
  { placement: Record<string, number>; report: Report }
>("risk.garrison.placement");

/** The plan is null if it is slow, and waits to be asked for. */
export const PLAN = kind<Conquest, { plan: Plan | null }>("risk.conquest.plan");
