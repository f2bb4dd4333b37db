// What the libraries tell the form at build time, through python/bridge/risk/facts.py.

import type { Figure } from "../ui/results.tsx";

export interface Modifier {
  name: string;
  label: string;
  /** What a territory with it is said to be. Null for the attacker's. */
  word: string | null;
  game: string;
  meaning: string;
  side: "attack" | "defend";
  /** Above 1, it is a count and not a switch. */
  most: number;
}

declare const RISK_FACTS: {
  modifiers: [Modifier, ...Modifier[]];
  /** The default of each keyword of the rules. */
  usual_dice: Record<string, unknown>;
  most_dice: number;
  /** That of some battle, for its words and colours. */
  headline: { figures: Figure[] };
  continents: Record<string, string[]>;
  /** Pairs of places among the territories, continent after continent. */
  borders: [number, number][];
};

export const FACTS = RISK_FACTS;

/** The game whose tables come with the page. */
export const USUAL_GAME = FACTS.modifiers[0].game;
