// The form as a battle: the units that can take part, their orders of loss, and the question.

import { type Fields, plainCount } from "../state/game.ts";
import { type Edition, editions, PIECES, pieces, type Role, type Unit } from "./editions.ts";
import type { Question, TypedForce } from "./protocol.ts";

export const SIDES = ["attacker", "defender"] as const;
export const GROUPS = [...SIDES, "bombard"] as const;
export type Side = (typeof SIDES)[number];
export type Group = (typeof GROUPS)[number];

export const LAND_FLAGS = ["keep_land_unit", "lone_aa_fires"];
export const SEA_FLAGS = ["attacker_submerge", "defender_submerge"];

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

  /** Whether anything but 0 is typed for a piece. */
  has(group: Group, name: string): boolean {
    const text = this.fields[this.key(group, name)]?.trim();
    return !!text && plainCount(text) !== 0;
  }

  force(group: Group): TypedForce {
    const names = this.units(group).flatMap(pieces);
    const present = names.filter((name) => this.has(group, name));
    return Object.fromEntries(present.map((n) => [n, this.fields[this.key(group, n)] ?? ""]));
  }

  /** Pieces that were counted in, but that this edition or this side cannot use. */
  leftOut(group: Group): string[] {
    const usable = this.units(group).flatMap(pieces);
    return PIECES.filter((name) => this.has(group, name) && !usable.includes(name));
  }

  /** How many of the attacker's units could come ashore. */
  landUnits(): number {
    const force = this.force("attacker");
    const names = this.units("attacker").filter(({ domain }) => domain === "land");
    return names.flatMap(pieces).reduce((sum, name) => sum + (plainCount(force[name]) ?? 0), 0);
  }

  /** The kinds that a side has and may choose among, in the edition's order of loss. */
  usualOrder(side: Side): string[] {
    const force = this.force(side);
    return this.edition.order[this.role(side)].filter((name) => {
      const unit = this.edition.units[name];
      return unit?.takes_hits && !unit.lost_last && pieces(unit).some((piece) => piece in force);
    });
  }

  /** What the player has put in order, which may include kinds that have gone since. */
  chosenOrder(side: Side): string[] {
    return this.fields[this.key(side, "order")]?.split(",").filter(Boolean) ?? [];
  }

  /** The kinds of `usualOrder`, with the chosen ones first. */
  order(side: Side): string[] {
    const usual = this.usualOrder(side);
    return [...new Set([...this.chosenOrder(side).filter((n) => usual.includes(n)), ...usual])];
  }

  isReordered(side: Side): boolean {
    return this.order(side).join() !== this.usualOrder(side).join();
  }

  question(): Question {
    const { fields, sea } = this;
    const { retreat, low_luck } = fields;
    const counts: Record<string, string> = {};
    if (retreat === "rounds" || retreat === "retreat_at") counts[retreat] = fields[retreat] || "1";
    if (retreat === "best_retreat" && !sea) counts.territory_value = fields.territory_value || "0";
    const canLand = this.units("bombard").length > 0;
    if (fields.landed_units && canLand) counts.landed_units = fields.landed_units;
    const flags = (sea ? SEA_FLAGS : LAND_FLAGS).map((name) => [name, !!fields[name]]);
    const reordered = SIDES.filter((side) => this.isReordered(side));
    return {
      ruleset: this.edition.name,
      sea,
      attacker: this.force("attacker"),
      defender: this.force("defender"),
      bombard: this.force("bombard"),
      counts,
      options: {
        ...Object.fromEntries(flags),
        ...Object.fromEntries(reordered.map((side) => [`${side}_order`, this.order(side)])),
        best_retreat: retreat === "best_retreat",
        low_luck: low_luck === "all" || low_luck === "combat",
        low_luck_aa: low_luck === "all" || low_luck === "aa",
      },
    };
  }
}
