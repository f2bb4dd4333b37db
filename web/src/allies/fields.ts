// Every field of the Axis & Allies form, and what becomes of it when the battle changes.

import {
  type Accepts,
  type Fields,
  type Game,
  type Field as GameField,
  isFlag,
  isText,
  oneOf,
  upTo,
  type View,
} from "../state/game.ts";
import { NO_TECHNOLOGY } from "./army.ts";
import { Battlefield, forcesIn, KINDS, type Kind, MOST_LOADS, MOST_WAVES } from "./battlefield.ts";
import { editions, isHouse, isLinked, type Option } from "./editions.ts";
import { acceptsOf, LOW_LUCK, RETREATS, SIMPLE } from "./options.ts";
import { isOrder, written } from "./order.ts";
import { isLog } from "./position.ts";
import { turnAccepts } from "./turn.ts";

interface Field extends GameField {
  /** A swap of sides exchanges it with its twin. */
  twin?: string;
  /** A swap empties it, as it would serve the enemy. These are the words for telling the player. */
  dropped?: string;
}

const listOf = (accepts: Accepts) => (text: string) => !text || text.split(",").every(accepts);
const between = (least: number, most: number) => (text: string) =>
  /^[1-9]\d*$/.test(text) && least <= Number(text) && Number(text) <= most;
const table = <Value>(entries: Record<string, Value>) => new Map(Object.entries(entries));

const EITHER: Kind[] = ["land", "sea"];
const LANDING = { of: ["land"], dropped: "the landing" } satisfies Partial<Field>;
const isEdition = oneOf(editions.map(({ name }) => name));

function fieldsOf(options: Option[]): Record<string, Field> {
  const entries = options.map((option) => {
    const { name, group, side, place, twin } = option;
    const battles = side ? EITHER : [...EITHER, "invasion"];
    const of = group === "House rules" ? "rules" : place ? [place] : battles;
    return [name, { accepts: acceptsOf(option), of, twin }];
  });
  return Object.fromEntries(entries);
}

/** The rules of the whole game, and what only the first battle has. */
const GENERAL = table<Field>({
  ruleset: { accepts: (name) => isEdition(name) || isHouse(name), of: "rules" },
  rules_file: { accepts: () => true, of: "device" },
  sea: { accepts: isFlag, of: [] },
  battle: { accepts: oneOf(["invasion", "raid", "turn"]), of: [] },
  low_luck: { accepts: oneOf(LOW_LUCK.map(([value]) => value)), of: "rules" },
  ...fieldsOf(SIMPLE.filter(({ side }) => !side)),
  landing: { accepts: isFlag, ...LANDING },
  landed_units: { accepts: isText, ...LANDING },
  sea_battle: { accepts: isFlag, of: ["invasion"] },
  play: { accepts: oneOf(["best"]), of: [...EITHER, "invasion"] },
  cap: { accepts: isText, of: ["raid"] },
  no_anti_air: { accepts: isFlag, of: ["raid"] },
});

/** The options of a battle. After an army's prefix, they are those of that army's battle. */
const OPTIONS = table<Field>({
  retreat: { accepts: listOf(oneOf(RETREATS.map(({ name }) => name))), of: EITHER },
  ...fieldsOf(SIMPLE.filter(({ side }) => side)),
});

const SEQUEL = "the battles that were to follow";
const LATER = "([2-9]|1\\d|20)";
const WAVE = `a${LATER}`;

/** The settings that only some armies have, with a pattern for their prefixes. */
const SETTINGS = table<[prefixes: string, accepts: Accepts]>({
  tech: [
    `[sirt]?[ad]|s?${WAVE}|[si]?c|isd`,
    (text) => text === NO_TECHNOLOGY || listOf(isLinked)(text),
  ],
  next: ["[si]?a", oneOf(["waves", "counter", "both"])],
  waves: ["s?a", between(2, MOST_WAVES)],
  loads: ["ia", between(1, MOST_LOADS)],
  transports: ["it\\d+", isText],
  of: ["s?na", upTo(20_000)],
  log: ["s?na", isLog],
  buys: ["s?a", isFlag],
  aim: ["s?p", oneOf(["budget", "swing"])],
  chance: ["s?p", isText],
  budget: ["s?p", isText],
  most_units: ["s?p", isText],
});

/** The armies, by a pattern for their prefixes, and what a swap does to them. */
const ARMIES: [prefixes: string, swap?: string][] = [
  ["[sirt]?[ad]|is[ad]|it([1-9]|1\\d|20)"],
  ["b", "the bombarding ships"],
  ["l", "the landing"],
  [`s?[ajv]${LATER}|[si]?[ch]`, SEQUEL],
  ["s?n[adg]", "the position on the board"],
  ["s?p", "the purchase"],
];
const WITH_OPTIONS = `s?${WAVE}|[si]?[ch]|is?[ad]`;

const isAmong = (prefixes: string, prefix: string) => new RegExp(`^(${prefixes})$`).test(prefix);

function armyAccepts(prefix: string, mark: string, name: string): Accepts | undefined {
  if (mark === ".") return name === "order" ? isOrder : isLinked(name) ? isText : undefined;
  const [prefixes, accepts] = SETTINGS.get(name) ?? [WITH_OPTIONS, OPTIONS.get(name)?.accepts];
  return isAmong(prefixes, prefix) ? accepts : undefined;
}

/** A side takes its units and technologies with it, but its plans were made for the other role. */
const PLANS = table({
  order: "the order of loss",
  waves: SEQUEL,
  next: SEQUEL,
  buys: "the purchase",
});

// Every keystroke asks about every field.
const KNOWN = new Map<string, Field | undefined>();

function fieldOf(key: string): Field | undefined {
  if (!KNOWN.has(key)) KNOWN.set(key, described(key));
  return KNOWN.get(key);
}

function described(key: string): Field | undefined {
  const ofATurn = turnAccepts(key);
  if (ofATurn) return { accepts: ofATurn, of: ["turn"] };
  const [, prefix = "", mark = "", name = ""] = /^(\w+)([.-])(.+)$/.exec(key) ?? [];
  if (!prefix) return GENERAL.get(key) ?? OPTIONS.get(key);
  const army = ARMIES.find(([prefixes]) => isAmong(prefixes, prefix));
  const accepts = armyAccepts(prefix, mark, name);
  if (!army || !accepts) return undefined;
  const kinds = Object.keys(KINDS) as Kind[];
  const of = [kinds.find((kind) => KINDS[kind] === prefix[0]) ?? "land"];
  const dropped = army[1] ?? PLANS.get(name);
  const other = prefix.slice(0, -1) + (prefix.endsWith("a") ? "d" : "a");
  return { accepts, of, dropped, twin: dropped ? undefined : other + mark + name };
}

/** The fields of the battle itself, which leaves out the rules of the whole game. */
function inView({ fields: own, setAside, kind }: Battlefield): [key: string, field: Field][] {
  const fields = { ...own, ...setAside };
  return Object.keys(fields).flatMap((key) => {
    const field = fieldOf(key);
    return fields[key] && Array.isArray(field?.of) && field.of.includes(kind) ? [[key, field]] : [];
  });
}

export const cleared = (field: Battlefield): Fields =>
  Object.fromEntries(inView(field).map(([key]) => [key, ""]));

/** The changes that give each side the other's army, and what could not go with it. */
export function swapped(field: Battlefield): { changes: Fields; lost: string[] } {
  const moved = inView(field).filter(([, { twin, dropped }]) => twin || dropped);
  const emptied = moved.map(([key]) => [key, ""]);
  const given = moved.flatMap(([key, { twin }]) => (twin ? [[twin, field.fields[key]]] : []));
  const lost = moved.flatMap(([, { dropped }]) => dropped ?? []);
  return { changes: Object.fromEntries([...emptied, ...given]), lost: [...new Set(lost)] };
}

export function settle(was: Fields, now: Fields): Fields {
  const settled = { ...now };
  const [before, after] = [new Battlefield(was), new Battlefield(now)];
  for (const order of after.orders.filter(({ chosen }) => chosen.length)) {
    const earlier = before.orders.find(({ key }) => key === order.key) ?? order;
    settled[order.key] = written(order.withNewcomers(earlier));
  }
  if (after.hasPosition) settled[after.stampKey] ||= forcesIn(before.hasPosition ? was : now);
  else if (!after.setAside[after.stampKey]) settled[after.stampKey] = "";
  // Ships that the new edition lacks cannot say that this is a landing, but it still is one.
  if (before.edition !== after.edition && before.isLanding && !after.isLanding)
    settled.landing = "1";
  return settled;
}

const SAMPLE = {
  "a.infantry": "6",
  "a.artillery": "2",
  "a.tank": "2",
  "a.fighter": "1",
  "d.infantry": "7",
  "d.tank": "1",
  "d.fighter": "1",
  "d.aa_gun": "1",
};

export const alliesGame: Game = {
  name: "allies",
  title: "Axis & Allies",
  views: [
    { name: "land", words: "land battle", marks: {}, sample: SAMPLE },
    { name: "sea", words: "sea battle", marks: { sea: "1" } },
    { name: "invasion", words: "invasion", marks: { battle: "invasion" } },
    { name: "raid", words: "raid", marks: { battle: "raid" } },
    { name: "turn", words: "turn", marks: { battle: "turn" } },
  ] satisfies [View, ...(View & { name: Kind })[]],
  field: fieldOf,
  onDevice: ["rules_file"],
  settle,
  isUnderWay: (battle) => Object.keys(battle).some((key) => battle[key] && /^s?n[ad]\./.test(key)),
};
