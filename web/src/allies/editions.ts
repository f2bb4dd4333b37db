// The editions, as the library described them when the site was built, and a file of house rules.

import { sentence } from "../format.ts";
import type { Fields } from "../state/game.ts";

export type Role = "land_attack" | "land_defence" | "sea_attack" | "sea_defence";

export interface Unit {
  name: string;
  domain: "land" | "sea" | "air";
  cost: number;
  attack: number;
  defence: number;
  roles: Role[];
  /** The names that it can go by in a force: whole, and damaged if it can be. */
  pieces: string[];
  // These are there only if true.
  bombard?: true;
  anti_air?: true;
  carries_cargo?: true;
  raids?: true;
  intercepts?: true;
  unsold?: true;
  unmodelled?: true;
  /** Whether the player has a say in when it is lost. */
  ordered?: true;
}

export interface Edition {
  /** What the field `ruleset` calls it. */
  name: string;
  title: string;
  units: Unit[];
  order: Record<Role, string[]>;
  /** What each does, in words. */
  technologies: Record<string, string>;
  // House rules that were saved by 1.1.0 lack these.
  low_luck?: boolean;
  low_luck_aa?: boolean;
  /** Whether a side that is given no order loses its weakest unit first, whatever `order` says. */
  weakest_first?: boolean;
  /** In a TripleA game, the nations that start with units in each territory. */
  territories?: Record<string, string[]>;
  lone_aa_fires?: boolean;
  raids?: { cap: number | null; cap_each_bomber: boolean } | null;
}

/** A ruleset file, with its bytes in base 64. */
export interface RulesFile {
  name: string;
  bytes: string;
  is_deflated?: true;
}

/** What the field `rules_file` holds, as JSON. A device keeps it from one release to the next. */
export interface HouseRules {
  file: RulesFile;
  edition: Edition;
}

/** An option of a battle. `Option` in the library's _request/options.py explains these. */
export interface Option {
  name: string;
  kind: "switch" | "choice" | "count" | "chance" | "ipc" | "force" | "order" | "technologies";
  group: string;
  label: string;
  side: "attacker" | "defender" | null;
  place: "land" | "sea" | null;
  twin: string;
  least: number;
  choices: string[];
  asks: string;
  usual: string;
  serves: string;
}

declare const ALLIES_FACTS: { editions: [Edition, ...Edition[]]; options: Option[] };

export const { editions, options } = ALLIES_FACTS;

let lastRead: [text: string, rules: HouseRules | null] = ["", null];

export function houseRules({ rules_file = "" }: Fields): HouseRules | null {
  if (rules_file !== lastRead[0]) {
    try {
      lastRead = [rules_file, JSON.parse(rules_file)];
    } catch {
      lastRead = [rules_file, null];
    }
  }
  return lastRead[1];
}

/** House rules go by a digest of their file, so that a link is never answered by other rules. */
export const isHouse = (ruleset = "") => /^house-[0-9a-f]{8}$/.test(ruleset);

export const isGame = ({ territories = {} }: Edition) => Object.keys(territories).length > 0;

export function editionOf(fields: Fields): Edition {
  const all = [...editions, houseRules(fields)?.edition];
  return all.find((each) => each && each.name === fields.ruleset) ?? editions[0];
}

const KNOWN = new Set(
  editions.flatMap(({ units, technologies }) => [
    ...units.flatMap(({ pieces }) => pieces),
    ...Object.keys(technologies),
  ]),
);

// A link marks the units and technologies that no edition has, so that a misspelt one is noticed.
export const inLink = (name: string) => (KNOWN.has(name) ? name : `house-${name}`);
export const fromLink = (word: string) => word.replace(/^house-/, "");
export const isLinked = (word: string) =>
  KNOWN.has(word) || /^house-[\p{L}\p{N}_]{1,200}$/u.test(word);

export const inWords = (name: string) => name.replaceAll("_", " ").replace(/\baa\b/g, "AA");

export const unitLabel = (name: string) => sentence(inWords(name));
