// How far a plan has been played. It only looks moves up in the plan, and decides nothing.

import type { Plan, PlannedAttack } from "./protocol.ts";

/** A battle that has been fought. */
export interface Fought {
  attack: PlannedAttack;
  /** The attackers left after a win. After a defeat, minus the defenders left, or 0 if unknown. */
  margin: number;
  /** Whether the plan has no way on from here. */
  hasFailed: boolean;
  /** The troops to move in, or null if any number will do. */
  moveIn: number | null;
}

export interface Course {
  fought: Fought[];
  /** Undefined once the conquest has succeeded or failed. */
  next: PlannedAttack | undefined;
}

/** The field "played" holds the margin of each battle so far. */
export const readPlayed = (text: string) => (text ? text.split(",").map(Number) : []);

export const isPlayed = (text: string) => /^-?\d{1,11}(,-?\d{1,11}){0,41}$/.test(text);

export function courseOf({ attacks, first_attacks }: Plan, played: number[]): Course {
  const fought: Fought[] = [];
  let waiting = first_attacks;
  for (const margin of played) {
    const attack = attacks[waiting[0] ?? -1];
    if (!attack || margin > attack.most || -margin > attack.defenders) break;
    const left = Math.abs(margin);
    const runs = margin > 0 ? attack.wins : attack.defeats;
    const run = runs.find(([first, last]) => first <= left && left <= last);
    const [, , move = 0, sequels = []] = run ?? [];
    const moveIn = sequels.length === 0 ? null : move > 0 ? move : left + move;
    fought.push({ attack, margin, hasFailed: !run, moveIn });
    waiting = run ? [...sequels, ...waiting.slice(1)] : [];
  }
  return { fought, next: attacks[waiting[0] ?? -1] };
}
