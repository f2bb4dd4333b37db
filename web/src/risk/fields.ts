// The fields of the Risk form, and the questions that they make.

import type { PlainBattle } from "../engine/grids.ts";
import {
  type Accepts,
  type Field,
  type Fields,
  type Game,
  isFlag,
  isText,
  oneOf,
  plainCount,
  upTo,
  type View,
} from "../state/game.ts";
import { isBoard, readBoard } from "./conquest/board.ts";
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

const RULES = { stack: "1" };

export const ONE_BATTLE: View = {
  name: "battle",
  words: "battle",
  marks: {},
  sample: { ...RULES, attackers: "12", defenders: "8" },
};
export const ON_THE_MAP: View = {
  name: "conquest",
  words: "conquest",
  marks: { ask: "conquest" },
  sample: RULES,
};
export const TYPED_MAP: View = {
  name: "typed",
  words: "typed conquest",
  marks: { ask: "conquest", map: "typed" },
  sample: RULES,
};

export const DEFENCE: View = {
  name: "defence",
  words: "defence",
  marks: { ask: "defence" },
  sample: RULES,
};

export const MOST_STACKS = 6;

/** The field "others" has a semicolon before each further stack, so that one may be empty. */
export const readOthers = (text = "") => text.split(";").slice(1);
export const writeOthers = (stacks: string[]) =>
  stacks.map((each) => `;${unpunctuated(each)}`).join("");
const isOthers = (text: string) =>
  text.startsWith(";") && readOthers(text).length < MOST_STACKS && readOthers(text).every(isText);

const each = (names: string[], accepts: Accepts, of: Field["of"]) =>
  names.map((name) => [name, { accepts, of }] as const);

const isPlayed = (text: string) => /^-?\d{1,11}(,-?\d{1,11}){0,41}$/.test(text);

const FIELDS = new Map<string, Field>([
  ...each(["ask"], oneOf(["conquest", "defence"]), []),
  ...each(["map"], oneOf(["typed"]), []),
  ...each(CUSTOM_DICE, isText, "rules"),
  ...each(["stack", "balanced", "capped"], isFlag, "rules"),
  ...each(["ties"], oneOf(["attacker"]), "rules"),
  ...FACTS.modifiers.flatMap(({ name, most, side }) =>
    each([name], most > 1 ? isText : isFlag, side === "attack" ? "rules" : [ONE_BATTLE.name]),
  ),
  ...each(["attackers", "defenders", "stop_until", "retreat_at", "chance", "counter"], isText, [
    ONE_BATTLE.name,
  ]),
  ...each(["path"], isPath, [ONE_BATTLE.name]),
  ...each(["others"], isOthers, [ONE_BATTLE.name]),
  ...each(["lose"], oneOf(["all"]), [DEFENCE.name]),
  ...each(["enemy_place"], isText, [DEFENCE.name]),
  ...each(["borders"], upTo(LONGEST_BORDERS), [TYPED_MAP.name]),
  ...each(["stacks", "targets", "through"], upTo(LONGEST_LIST), [TYPED_MAP.name]),
]);

/** These belong to whichever map they are found with. */
const OF_A_MAP = new Map([
  ["board", isBoard],
  ["place", isText],
  ["played", isPlayed],
]);

export const riskGame: Game = {
  name: "risk",
  title: "Risk",
  views: [ONE_BATTLE, ON_THE_MAP, TYPED_MAP, DEFENCE],
  field(key, { ask, map }) {
    const accepts = OF_A_MAP.get(key);
    const conquest = map && key !== "board" ? TYPED_MAP : ON_THE_MAP;
    const { name } = ask === "defence" ? DEFENCE : conquest;
    return accepts ? { accepts, of: [name] } : FIELDS.get(key);
  },
  isUnderWay: ({ played }) => !!played,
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

export const hasOtherDice = ({ balanced, modifiers, dice }: Dice) =>
  balanced || Object.keys({ ...modifiers, ...dice }).length > 0;

/** The battle for the grids. Any field that is not named here counts as a switch, and so has none. */
export function plainBattle(fields: Fields): PlainBattle | null {
  const { attackers, defenders, stack, chance: _, counter: __, ...others } = fields;
  const [attacking, defending] = [plainCount(attackers), plainCount(defenders)];
  if (attacking === null || defending === null) return null;
  const switches = Object.keys(others).filter((name) => others[name]);
  return { switches, attackers: attacking - (stack ? 1 : 0), defenders: defending };
}
