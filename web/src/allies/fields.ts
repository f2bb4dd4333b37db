// The fields of the Axis & Allies form, and the question that they make.

import type { AlliesQuestion } from "../engine/protocol.ts";
import { type Fields, type Game, isFlag, isText, oneOf } from "../link.ts";
import { type Edition, editions, pieces, type Role, type Unit } from "./editions.ts";

export const SIDES = ["attacker", "defender"] as const;
export type Side = (typeof SIDES)[number];
type Group = Side | "bombard";

export const RETREATS = [
  ["", "Never"],
  ["rounds", "By rounds"],
  ["retreat_at", "By units left"],
  ["best_retreat", "When best"],
] as const;

export const LOW_LUCK = [
  ["", "Off"],
  ["all", "All dice"],
  ["combat", "Not anti-air"],
  ["aa", "Anti-air only"],
] as const;

const LAND_FLAGS = ["keep_land_unit", "lone_aa_fires"];
const SEA_FLAGS = ["attacker_submerge", "defender_submerge"];

/** The edition and the place that the form is set to. Land and sea each keep their own forces. */
export class Battlefield {
  readonly edition: Edition;
  readonly sea: boolean;

  constructor(readonly fields: Fields) {
    this.edition = editions.find(({ name }) => name === fields.ruleset) ?? editions[0];
    this.sea = !!fields.sea;
  }

  role(side: Side): Role {
    return `${this.sea ? "sea" : "land"}_${side === "attacker" ? "attack" : "defence"}`;
  }

  units(group: Group): Unit[] {
    return Object.values(this.edition.units).filter((unit) =>
      group === "bombard" ? unit.bombard && !this.sea : unit.roles.includes(this.role(group)),
    );
  }

  /** The field for a piece's count, or for a side's `order`. */
  key(group: Group, name: string): string {
    return `${this.sea ? "s" : ""}${group[0]}.${name}`;
  }

  force(group: Group): Record<string, string> {
    const names = this.units(group).flatMap(pieces);
    const counts = names.map((name) => [name, this.fields[this.key(group, name)]?.trim()]);
    return Object.fromEntries(counts.filter(([, count]) => count && count !== "0"));
  }

  /** Pieces that were counted in, but that this edition or this side cannot use. */
  leftOut(group: Group): string[] {
    const usable = this.units(group).flatMap(pieces);
    return PIECES.filter((name) => {
      const count = this.fields[this.key(group, name)];
      return count && count !== "0" && !usable.includes(name);
    });
  }

  /** The chosen order of loss, followed by the edition's. */
  order(side: Side): string[] {
    const usual = this.edition.order[this.role(side)];
    const chosen = this.fields[this.key(side, "order")]?.split(",") ?? [];
    return [...new Set([...chosen.filter((name) => usual.includes(name)), ...usual])];
  }

  /** Give each side the other's units. Orders of loss stay, as attack and defence differ. */
  swapped(): Fields {
    const moves = PIECES.flatMap((name) => {
      const [attacking, defending] = [this.key("attacker", name), this.key("defender", name)];
      return [
        [attacking, this.fields[defending] ?? ""],
        [defending, this.fields[attacking] ?? ""],
      ];
    });
    return Object.fromEntries(moves);
  }

  cleared(): Fields {
    const groups: Group[] = [...SIDES, "bombard"];
    return Object.fromEntries(groups.flatMap((g) => PIECES.map((name) => [this.key(g, name), ""])));
  }

  question(): AlliesQuestion {
    const { fields, sea } = this;
    const { retreat, low_luck } = fields;
    const counts: Record<string, string> = {};
    if (retreat === "rounds" || retreat === "retreat_at") counts[retreat] = fields[retreat] || "1";
    if (retreat === "best_retreat" && !sea) counts.territory_value = fields.territory_value || "0";
    const canLand = this.units("bombard").length > 0;
    if (fields.landed_units && canLand) counts.landed_units = fields.landed_units;
    const flags = (sea ? SEA_FLAGS : LAND_FLAGS).map((name) => [name, !!fields[name]]);
    return {
      ruleset: this.edition.name,
      sea,
      attacker: this.force("attacker"),
      defender: this.force("defender"),
      bombard: this.force("bombard"),
      counts,
      options: {
        ...Object.fromEntries(flags),
        attacker_order: this.order("attacker"),
        defender_order: this.order("defender"),
        best_retreat: retreat === "best_retreat",
        low_luck: low_luck === "all" || low_luck === "combat",
        low_luck_aa: low_luck === "all" || low_luck === "aa",
      },
    };
  }
}

const PIECES = [...new Set(editions.flatMap(({ units }) => Object.values(units).flatMap(pieces)))];

const isOrder = (text: string) => text.length < 1000 && text.split(",").every(oneOf(PIECES));
const valuesOf = (choices: readonly (readonly [string, string])[]) =>
  oneOf(choices.map(([value]) => value));

export const alliesGame: Game = {
  title: "Axis & Allies",
  sample: {
    "a.infantry": "6",
    "a.artillery": "2",
    "a.tank": "2",
    "a.fighter": "1",
    "d.infantry": "7",
    "d.tank": "1",
    "d.fighter": "1",
    "d.aa_gun": "1",
  },
  accepts: new Map([
    ["ruleset", oneOf(editions.map(({ name }) => name))],
    ["retreat", valuesOf(RETREATS)],
    ["low_luck", valuesOf(LOW_LUCK)],
    ...["sea", ...LAND_FLAGS, ...SEA_FLAGS].map((name) => [name, isFlag] as const),
    ...["rounds", "retreat_at", "territory_value", "landed_units"].map(
      (name) => [name, isText] as const,
    ),
    ...["a", "d", "b", "sa", "sd"].flatMap((group) => [
      [`${group}.order`, isOrder] as const,
      ...PIECES.map((name) => [`${group}.${name}`, isText] as const),
    ]),
  ]),
};
