// A whole turn in the form: its targets, and the pools of units that could go to several of them.

import { type Accepts, type Fields, isText, oneOf, upTo } from "../state/game.ts";
import type { WholeTurn } from "./protocol.ts";

export const LONGEST_FORCE = 400;
export const MOST_ROWS = 20;

const isForce = upTo(LONGEST_FORCE);
const NUMBER = "([1-9]|1\\d|20)";
const matches = (pattern: string) => (text: string) => new RegExp(`^${pattern}$`).test(text);

/** The fields of each row, as in `target1-name`. The field `targets` says how many rows there are. */
const ROWS = {
  target: { name: isText, attacker: isForce, defender: isForce, scramble: isForce },
  pool: { units: isForce, misses: matches(`${NUMBER}(,${NUMBER})*`) },
};
export type Row = keyof typeof ROWS;
const AT_FIRST = { target: 2, pool: 1 };

export function turnAccepts(key: string): Accepts | undefined {
  if (key === "turn_aim") return oneOf(["swing"]);
  if (key === "targets" || key === "pools") return matches(NUMBER);
  const [, row, , part = ""] = new RegExp(`^(target|pool)${NUMBER}-(\\w+)$`).exec(key) ?? [];
  return row ? new Map(Object.entries(ROWS[row as Row])).get(part) : undefined;
}

/** The numbers of the rows, from 1. */
export const numbersOf = (fields: Fields, row: Row) =>
  Array.from({ length: Number(fields[`${row}s`] || AT_FIRST[row]) }, (_, place) => place + 1);

export const nameOf = (fields: Fields, target: number) =>
  fields[`target${target}-name`]?.trim() || `Target ${target}`;

/** A pool reaches every target but these, so it reaches one that is added later too. */
export const missesOf = (fields: Fields, pool: number) =>
  (fields[`pool${pool}-misses`] ?? "").split(",").filter(Boolean).map(Number);

/** The changes that take a row out, and move the later ones up. */
export function withoutRow(fields: Fields, row: Row, gone: number): Fields {
  const numbers = numbersOf(fields, row);
  const changes: Record<string, string> = { [`${row}s`]: String(numbers.length - 1) };
  for (const number of numbers.slice(gone - 1)) {
    for (const part of Object.keys(ROWS[row])) {
      changes[`${row}${number}-${part}`] = fields[`${row}${number + 1}-${part}`] ?? "";
    }
  }
  for (const pool of row === "target" ? numbersOf(fields, "pool") : []) {
    const misses = missesOf(fields, pool).filter((target) => target !== gone);
    changes[`pool${pool}-misses`] = misses.map((each) => each - Number(each > gone)).join();
  }
  return changes;
}

export function turnOf(fields: Fields): WholeTurn {
  const targets = numbersOf(fields, "target");
  const text = (key: string) => fields[key]?.trim() ?? "";
  return {
    targets: targets.map((number) => ({
      name: nameOf(fields, number),
      attacker: text(`target${number}-attacker`),
      defender: text(`target${number}-defender`),
      scramble: text(`target${number}-scramble`),
    })),
    pools: numbersOf(fields, "pool").map((number) => ({
      units: text(`pool${number}-units`),
      reach: targets.filter((target) => !missesOf(fields, number).includes(target)),
    })),
    for_swing: !!fields.turn_aim,
  };
}
