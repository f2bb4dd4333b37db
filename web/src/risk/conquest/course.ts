// How far a plan has been played. It only looks moves up in the plan, and decides nothing.

import type { Plan, PlannedAttack } from "./protocol.ts";

/** A battle that has been fought. */
export interface Fought {
  attack: PlannedAttack;
  /** The troops to move in, or null if the conquest failed here. */
  moveIn: number | null;
  /** Whether neither territory has a duty left, so that any number may move in. */
  endsLine: boolean;
  survivors: number;
}

export interface Course {
  fought: Fought[];
  /** Undefined once the conquest has succeeded or failed. */
  next: PlannedAttack | undefined;
}

/** The field "played" holds the survivors of each battle so far, with 0 for a defeat. */
export const readPlayed = (text: string) => (text ? text.split(",").map(Number) : []);

export const isPlayed = (text: string) => /^\d{1,3}(,\d{1,3}){0,41}$/.test(text);

export function courseOf({ attacks, first_attacks }: Plan, played: number[]): Course {
  const fought: Fought[] = [];
  let waiting = first_attacks;
  for (const survivors of played) {
    const attack = attacks[waiting[0] ?? -1];
    if (!attack || survivors > attack.moves.length) break;
    const [moveIn = null, ...steps] = attack.moves[survivors - 1] ?? [];
    const sequels = steps.flatMap((step) => step ?? []);
    fought.push({ attack, moveIn, survivors, endsLine: sequels.length === 0 });
    waiting = moveIn === null ? [] : [...sequels, ...waiting.slice(1)];
  }
  return { fought, next: attacks[waiting[0] ?? -1] };
}
