// The editions, as the library described them when the site was built.

import { sentence } from "../format.ts";

export type Role = "land_attack" | "land_defence" | "sea_attack" | "sea_defence";

export interface Unit {
  name: string;
  cost: number;
  attack: number;
  defence: number;
  hit_points: number;
  bombard: number;
  anti_air: number;
  lost_last: boolean;
  roles: Role[];
}

export interface Edition {
  name: string;
  title: string;
  units: Record<string, Unit>;
  order: Record<Role, string[]>;
}

declare const EDITIONS: [Edition, ...Edition[]];

export const editions = EDITIONS;

/** The names that a unit can go by in a force: whole, and damaged if it can be. */
export const pieces = ({ name, hit_points }: Unit) =>
  hit_points > 1 ? [name, `damaged_${name}`] : [name];

export const inWords = (name: string) => name.replaceAll("_", " ").replace(/\baa\b/g, "AA");

export const unitLabel = (name: string) => sentence(inWords(name));
