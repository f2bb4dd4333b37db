// The position on the board, partway through the battle, and the positions that went before it.

import { atMost, type Fields, plainCount } from "../state/game.ts";
import type { Army, Side } from "./army.ts";
import type { Battlefield } from "./battlefield.ts";
import { fromLink, inLink, isLinked } from "./editions.ts";
import type { Force, Position, TypedForce } from "./protocol.ts";
import { campaignOf } from "./questions.ts";

/** The pieces of a kind, from whole to most damaged. */
export const kindOf = (field: Battlefield, side: Side, piece: string) =>
  field[side].units.find(({ pieces }) => pieces.includes(piece))?.pieces ?? [];

/** An empty count stands for as many as at the start, less any that have been damaged since. */
function leftOf(field: Battlefield, side: Side): TypedForce {
  const [start, left] = [field[side], field.left(side)];
  const count = (piece: string) => {
    const kind = kindOf(field, side, piece);
    if (left.typed(piece)) return atMost(left.typed(piece), start.count(kind));
    const worse = kind.slice(kind.indexOf(piece) + 1);
    const damaged = Math.max(0, left.count(worse) - start.count(worse));
    return (!damaged && start.typed(piece)) || String(Math.max(0, start.count([piece]) - damaged));
  };
  return Object.fromEntries(left.pieces.map((piece) => [piece, count(piece)]));
}

/**
 * The changes that set one count. A ship that is newly damaged was a sounder one until now, but
 * one that is taken away has sunk. So the other counts of its kind are written down too.
 */
export function withCount(field: Battlefield, side: Side, piece: string, text: string): Fields {
  const [left, now, kind] = [field.left(side), leftOf(field, side), kindOf(field, side, piece)];
  const count = (each: string) => plainCount(now[each]) ?? 0;
  const changes = Object.fromEntries(kind.map((each) => [left.key(each), now[each] ?? ""]));
  const others = kind.filter((each) => each !== piece);
  const room = field[side].count(kind) - kind.reduce((sum, each) => sum + count(each), 0);
  let gained = (plainCount(text) ?? 0) - count(piece) - (piece === kind[0] ? room : 0);
  for (const other of others) {
    const given = Math.min(Math.max(0, gained), count(other));
    changes[left.key(other)] = String(count(other) - given);
    gained -= given;
  }
  return { ...changes, [left.key(piece)]: text };
}

export const positionOf = (field: Battlefield): Position => ({
  ...campaignOf(field),
  waves: undefined,
  left: { attacker: leftOf(field, "attacker"), defender: leftOf(field, "defender") },
  withdrawn: field.withdrawn.force(),
});

// The log has the position before each step: "start;a.tank:2,d.infantry:1". A letter names the army.
const START = "start";
const ENTRY = /^([adg])\.(.+):(\d{1,4})$/;

const armiesOf = (field: Battlefield): Record<string, Army> => ({
  a: field.left("attacker"),
  d: field.left("defender"),
  g: field.withdrawn,
});

export function isLog(text: string): boolean {
  const isCount = (entry: string) => isLinked(ENTRY.exec(entry)?.[2] ?? "");
  const isStep = (step: string) => step === START || step.split(",").every(isCount);
  return text.length < 100_000 && text.split(";").every(isStep);
}

const logKey = (field: Battlefield) => field.left("attacker").own("log");

export const logOf = (field: Battlefield) =>
  field.fields[logKey(field)]?.split(";").filter(Boolean) ?? [];

export const atTheStart = (field: Battlefield): Fields =>
  Object.assign({}, ...Object.values(armiesOf(field)).map((army) => army.replacedBy()));

/** The changes that take a step to a position. */
function stepTo(field: Battlefield, counts: Record<string, Force>): Fields {
  const { left, withdrawn } = positionOf(field);
  const entries = Object.entries({ a: left.attacker, d: left.defender, g: withdrawn }).flatMap(
    ([letter, force]) =>
      Object.entries(force).map(
        ([piece, text]) => `${letter}.${inLink(piece)}:${plainCount(text) ?? 0}`,
      ),
  );
  const log = [...logOf(field), field.hasPosition ? entries.join() : START];
  const changes = Object.entries(armiesOf(field)).flatMap(([letter, army]) => {
    const force = counts[letter];
    return force ? army.pieces.map((piece) => [army.key(piece), String(force[piece] ?? 0)]) : [];
  });
  return { ...Object.fromEntries(changes), [logKey(field)]: log.join(";") };
}

export const afterRound = (field: Battlefield, left: Record<Side, Force>) =>
  stepTo(field, { a: left.attacker, d: left.defender });

export function afterRetreat(field: Battlefield, stays: Force): Fields {
  const leaving = Object.entries(leftOf(field, "attacker")).map(([piece, text]) => [
    piece,
    field.withdrawn.count([piece]) + (plainCount(text) ?? 0) - (stays[piece] ?? 0),
  ]);
  return stepTo(field, { a: stays, g: Object.fromEntries(leaving) });
}

export function aStepBack(field: Battlefield): Fields {
  const [log, armies] = [logOf(field), armiesOf(field)];
  const counts = (log.at(-1) ?? START).split(",").flatMap((entry) => {
    const [, letter = "", piece = "", count] = ENTRY.exec(entry) ?? [];
    const army = armies[letter];
    return army ? [[army.key(fromLink(piece)), count]] : [];
  });
  return {
    ...atTheStart(field),
    ...Object.fromEntries(counts),
    [logKey(field)]: log.slice(0, -1).join(";"),
  };
}
