// One set of counts in the form, with the settings that go with it.

import { type Fields, plainCount } from "../state/game.ts";
import { type Edition, fromLink, inLink, isLinked, type Role, type Unit } from "./editions.ts";
import type { TypedForce } from "./protocol.ts";

export const SIDES = ["attacker", "defender"] as const;
export type Side = (typeof SIDES)[number];

export interface Part {
  /** Its fields start with this: `a.tank` is a count, and `a-tech` a setting. */
  prefix: string;
  /** The name by which the bridge refuses it. */
  argument: string;
  label: string;
  side: Side;
  /** Whose colour it has, if not that of its side. */
  colour?: Side;
  /** The part that it fights in, which gives it an order of loss. */
  role?: Role;
  /** Which units it may have, if not those that can play its role. */
  able?(unit: Unit): unknown;
  /** What stands before its options' names when the bridge refuses them. */
  scope?: string;
}

// The options of these armies go by their names alone.
const PLAIN = ["a", "d", "sa", "sd"];

/** In the field for technologies: not even those that would carry over from the first battle. */
export const NO_TECHNOLOGY = "none";

export class Army {
  readonly units: Unit[];
  /** The kinds that it has some of. */
  readonly present: Unit[];

  constructor(
    readonly fields: Fields,
    readonly edition: Edition,
    readonly part: Part,
  ) {
    const { role, able = (unit: Unit) => role && unit.roles.includes(role) } = part;
    this.units = edition.units.filter(able);
    this.present = this.units.filter(({ pieces }) => pieces.some((piece) => this.has(piece)));
  }

  get colour(): Side {
    return this.part.colour ?? this.part.side;
  }

  /** The field for a piece's count. */
  key(piece: string): string {
    return `${this.part.prefix}.${inLink(piece)}`;
  }

  /** The field for a setting that is this army's alone. */
  own(name: string): string {
    return `${this.part.prefix}-${name}`;
  }

  /** The field for one of the library's options, and the name by which the bridge refuses it. */
  option(option: string): { name: string; argument: string } {
    const name = PLAIN.includes(this.part.prefix) ? option : this.own(option);
    return { name, argument: `${this.part.scope ?? ""}${option}` };
  }

  setting(option: string): string {
    return this.fields[this.option(option).name] ?? "";
  }

  typed(piece: string): string {
    return this.fields[this.key(piece)]?.trim() ?? "";
  }

  /** Whether anything but 0 is typed for a piece. */
  has(piece: string): boolean {
    return !!this.typed(piece) && plainCount(this.typed(piece)) !== 0;
  }

  count(pieces: string[]): number {
    return pieces.reduce((sum, piece) => sum + (plainCount(this.typed(piece)) ?? 0), 0);
  }

  get pieces(): string[] {
    return this.units.flatMap(({ pieces }) => pieces);
  }

  force(): TypedForce {
    const present = this.pieces.filter((piece) => this.has(piece));
    return Object.fromEntries(present.map((piece) => [piece, this.typed(piece)]));
  }

  private get ticked(): string[] {
    const words = this.fields[this.own("tech")]?.split(",") ?? [];
    return words.filter((word) => word && word !== NO_TECHNOLOGY).map(fromLink);
  }

  get technologies(): string[] {
    return this.ticked.filter((name) => Object.hasOwn(this.edition.technologies, name));
  }

  /** Its fields that hold something, without the prefix: ".tank", "-tech". */
  get filled(): [suffix: string, value: string][] {
    const { prefix } = this.part;
    return Object.entries(this.fields)
      .filter(([key, value]) => value && key.split(/[.-]/)[0] === prefix)
      .map(([key, value]) => [key.slice(prefix.length), value]);
  }

  /** Pieces and technologies that were given to it, but that it cannot use here. */
  leftOut(): string[] {
    const counted = this.filled
      .filter(([suffix]) => suffix.startsWith(".") && isLinked(suffix.slice(1)))
      .map(([suffix]) => fromLink(suffix.slice(1)))
      .filter((piece) => this.has(piece));
    const usable = [...this.pieces, ...this.technologies];
    return [...counted, ...this.ticked].filter((name) => !usable.includes(name));
  }

  /** The changes that forget what is left out. */
  tidied(): Fields {
    const pieces = this.leftOut().filter((name) => this.has(name));
    const emptied = Object.fromEntries(pieces.map((piece) => [this.key(piece), ""]));
    const technologies = this.technologies.map(inLink).join();
    return this.ticked.length ? { ...emptied, [this.own("tech")]: technologies } : emptied;
  }

  /** The changes that give it all that `other` has, or else nothing. */
  replacedBy(other?: Army): Fields {
    const emptied = this.filled.map(([suffix]) => [suffix, ""] as const);
    const all = [...emptied, ...(other?.filled ?? [])];
    return Object.fromEntries(all.map(([suffix, value]) => [this.part.prefix + suffix, value]));
  }
}

/** The changes that take one army out of a list, and move the later ones up. */
export function without(armies: Army[], gone: number): Fields {
  const moves = armies.slice(gone).map((army, step) => army.replacedBy(armies[gone + step + 1]));
  return Object.assign({}, ...moves);
}
