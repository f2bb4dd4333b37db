// Every field of the Axis & Allies form, and what becomes of it when the battle changes.

import { type Accepts, type Fields, type Game, isFlag, isText, oneOf } from "../state/game.ts";
import { Battlefield, SIDES, type Side } from "./battlefield.ts";
import { editions, PIECES } from "./editions.ts";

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

interface Field {
  accepts: Accepts;
  /** Clear empties what belongs to the battle in view, and keeps the rules of the whole game. */
  of: "game" | "battle" | "land" | "sea";
  /** A swap of sides exchanges it with its twin. */
  twin?: string;
  /** A swap empties it, as it would serve the enemy. These are the words for telling the player. */
  dropped?: string;
}

const valuesOf = (choices: readonly (readonly [string, string])[]) =>
  oneOf(choices.map(([value]) => value));
const isOrder = (text: string) => text.length < 1000 && text.split(",").every(oneOf(PIECES));

function forceFields(group: string, field: Omit<Field, "accepts">): [string, Field][] {
  const counts = PIECES.map((name): [string, Field] => [
    `${group}.${name}`,
    { ...field, accepts: isText, twin: field.twin && `${field.twin}.${name}` },
  ]);
  const order = { accepts: isOrder, of: field.of, dropped: "the order of loss" };
  return [...counts, [`${group}.order`, order]];
}

const FIELDS = new Map<string, Field>([
  ["ruleset", { accepts: oneOf(editions.map(({ name }) => name)), of: "game" }],
  ["sea", { accepts: isFlag, of: "game" }],
  ["low_luck", { accepts: valuesOf(LOW_LUCK), of: "game" }],
  ["lone_aa_fires", { accepts: isFlag, of: "game" }],
  ["retreat", { accepts: valuesOf(RETREATS), of: "battle" }],
  ["rounds", { accepts: isText, of: "battle" }],
  ["retreat_at", { accepts: isText, of: "battle" }],
  ["territory_value", { accepts: isText, of: "land" }],
  ["keep_land_unit", { accepts: isFlag, of: "land" }],
  ["landed_units", { accepts: isText, of: "land", dropped: "the landing" }],
  ["attacker_submerge", { accepts: isFlag, of: "sea", twin: "defender_submerge" }],
  ["defender_submerge", { accepts: isFlag, of: "sea", twin: "attacker_submerge" }],
  ...forceFields("a", { of: "land", twin: "d" }),
  ...forceFields("d", { of: "land", twin: "a" }),
  ...forceFields("b", { of: "land", dropped: "the bombarding ships" }),
  ...forceFields("sa", { of: "sea", twin: "sd" }),
  ...forceFields("sd", { of: "sea", twin: "sa" }),
]);

const inView = ({ sea }: Battlefield) =>
  [...FIELDS].filter(([, { of }]) => of === "battle" || of === (sea ? "sea" : "land"));

export const cleared = (field: Battlefield): Fields =>
  Object.fromEntries(inView(field).map(([key]) => [key, ""]));

/** The changes that give each side the other's army, and what could not go with it. */
export function swapped(field: Battlefield): { changes: Fields; lost: string[] } {
  const moved = inView(field).filter(([, { twin, dropped }]) => twin || dropped);
  const changes = moved.map(([key, { twin }]) => [key, (twin && field.fields[twin]) || ""]);
  const lost = moved.flatMap(([key, { dropped }]) => (dropped && field.fields[key] ? dropped : []));
  return { changes: Object.fromEntries(changes), lost: [...new Set(lost)] };
}

/** In an edited order, a kind that joins the battle goes after those that usually precede it. */
function orderWithNewcomers(before: Battlefield, after: Battlefield, side: Side): string[] {
  const isSameChoice = before.chosenOrder(side).join() === after.chosenOrder(side).join();
  const order = [
    ...new Set([...after.chosenOrder(side), ...(isSameChoice ? before : after).order(side)]),
  ];
  const usual = after.usualOrder(side);
  for (const [rank, name] of usual.entries()) {
    if (order.includes(name)) continue;
    const places = usual.slice(0, rank).map((earlier) => order.indexOf(earlier));
    order.splice(Math.max(-1, ...places) + 1, 0, name);
  }
  return order;
}

/** Land and sea are both settled, as a change of edition reaches the one that is out of view. */
function settle(was: Fields, now: Fields): Fields {
  const settled = { ...now };
  for (const sea of ["", "1"]) {
    const [before, after] = [new Battlefield({ ...was, sea }), new Battlefield({ ...now, sea })];
    for (const side of SIDES.filter((each) => after.chosenOrder(each).length)) {
      settled[after.key(side, "order")] = orderWithNewcomers(before, after, side).join();
    }
  }
  return settled;
}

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
  accepts: (key) => FIELDS.get(key)?.accepts,
  settle,
};
