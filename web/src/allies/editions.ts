// The editions, as the library described them when the site was built.

import { sentence } from "../format.ts";

export type Role = "land_attack" | "land_defence" | "sea_attack" | "sea_defence";

export interface Unit {
  name: string;
  domain: "land" | "sea" | "air";
  cost: number;
  attack: number;
  defence: number;
  hit_points: number;
  bombard: number;
  anti_air: number;
  lost_last: boolean;
  takes_hits: boolean;
  roles: Role[];
}

export interface Edition {
  name: string;
  title: string;
  units: Record<string, Unit>;
  order: Record<Role, string[]>;
}

declare const ALLIES_FACTS: { editions: [Edition, ...Edition[]] };

export const { editions } = ALLIES_FACTS;

/** The names that a unit can go by in a force: whole, and damaged if it can be. */
export const pieces = ({ name, hit_points }: Unit): string[] =>
  hit_points > 1 ? [name, `damaged_${name}`] : [name];

export const inWords = (name: string) => name.replaceAll("_", " ").replace(/\baa\b/g, "AA");

export const unitLabel = (name: string) => sentence(inWords(name));

/** Every piece of every edition. */
export const PIECES = [
  ...new Set(editions.flatMap(({ units }) => Object.values(units).flatMap(pieces))),
];
