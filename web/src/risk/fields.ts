// The fields of the Risk form, and the questions that they make.

import type { PlainBattle } from "../engine/grids.ts";
import {
  type Accepts,
  type Fields,
  type Game,
  isFlag,
  isText,
  oneOf,
  plainCount,
  upTo,
} from "../state/game.ts";
import { isBoard, readBoard } from "./conquest/board.ts";
import { isPlayed } from "./conquest/course.ts";
import type { Position } from "./conquest/protocol.ts";
import { FACTS, type Modifier } from "./facts.ts";
import type { Dice, Target } from "./protocol.ts";
import { isPath, readPath, unpunctuated, wordsOf } from "./territory.ts";

export const LONGEST_LIST = 1000;
export const LONGEST_BORDERS = 20_000;

/** The keywords of the library's rules. */
export const CUSTOM_DICE = Object.keys(FACTS.usual_dice);

/** In a conquest, each target has its own modifiers, so the form has only the attacker's. */
export const ATTACKERS_MODIFIERS = FACTS.modifiers.filter(({ side }) => side === "attack");

const each = (names: string[], accepts: Accepts) => names.map((name) => [name, accepts] as const);

const CONQUEST_FIELDS = new Map<string, Accepts>([
  ["ask", oneOf(["conquest"])],
  ["board", isBoard],
  ["place", isText],
  ["played", isPlayed],
  ["map", oneOf(["typed"])],
  ["borders", upTo(LONGEST_BORDERS)],
  ...each(["stacks", "targets", "through"], upTo(LONGEST_LIST)),
]);

const FIELDS = new Map<string, Accepts>([
  ...each(["attackers", "defenders", "stop_until", "retreat_at", "chance"], isText),
  ...FACTS.modifiers.map(({ name, most }) => [name, most > 1 ? isText : isFlag] as const),
  ...each(CUSTOM_DICE, isText),
  ...each(["stack", "balanced", "capped"], isFlag),
  ["ties", oneOf(["attacker"])],
  ["path", isPath],
  ...CONQUEST_FIELDS,
]);

export const riskGame: Game = {
  title: "Risk",
  sample: { attackers: "12", defenders: "8", stack: "1" },
  accepts: (key) => FIELDS.get(key),
  // The battles played so far belong to one plan.
  settle: (before, after) =>
    JSON.stringify(positionOf(before)) === JSON.stringify(positionOf(after))
      ? after
      : { ...after, played: "" },
};

function diceOf(fields: Fields, modifiers: Modifier[]): Dice {
  const filled = (names: string[]) =>
    Object.fromEntries(
      names.flatMap((name) => (fields[name]?.trim() ? [[name, fields[name]]] : [])),
    );
  return {
    modifiers: filled(modifiers.map(({ name }) => name)),
    dice: filled(CUSTOM_DICE),
    balanced: !!fields.balanced,
    stack: !!fields.stack,
  };
}

const asTyped = (troops: string, kind: string) => `${unpunctuated(troops)}:${wordsOf(kind)}`;

export function targetOf(fields: Fields): Target {
  const { defenders = "", stop_until = "", path = "" } = fields;
  const territories = readPath(path).map(({ defenders, kind }) => asTyped(defenders, kind));
  return { ...diceOf(fields, FACTS.modifiers), defenders, stop_until, territories };
}

export function positionOf(fields: Fields): Position {
  const { map, board = "", place = "" } = fields;
  const { borders = "", stacks = "", targets = "", through = "" } = fields;
  const tapped = readBoard(board).map(({ name, role, troops, kind }) => ({
    name,
    role,
    troops: role === "stack" ? troops : asTyped(troops, kind),
  }));
  return {
    ...diceOf(fields, ATTACKERS_MODIFIERS),
    board: map ? [] : tapped,
    typed: map ? { borders, stacks, targets, through } : null,
    place,
  };
}

/** The battle for the grids. Any field that is not named here counts as a switch, and so has none. */
export function plainBattle(fields: Fields): PlainBattle | null {
  const { attackers, defenders, stack, chance: _, ...others } = fields;
  const [attacking, defending] = [plainCount(attackers), plainCount(defenders)];
  if (attacking === null || defending === null) return null;
  const switches = Object.keys(others).filter((name) => others[name] && !CONQUEST_FIELDS.has(name));
  return { switches, attackers: attacking - (stack ? 1 : 0), defenders: defending };
}
