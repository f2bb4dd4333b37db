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
} from "../state/game.ts";
import type { Target } from "./protocol.ts";

declare const RISK_FACTS: { modifiers: Record<string, string> };

export const MODIFIERS = RISK_FACTS.modifiers;

export const TERRITORY_KINDS = [
  ["plain", "Plain"],
  ["capital", "Capital"],
  ["wall", "Wall"],
  ["capital,wall", "Capital, wall"],
  ["zombie", "Zombies"],
  ["zombie,capital", "Zombies, capital"],
  ["zombie,wall", "Zombies, wall"],
  ["zombie,capital,wall", "Zombies, capital, wall"],
] as const;

export const MOST_TERRITORIES = 60;

export interface Territory {
  defenders: string;
  kind: string;
}

export function readPath(text: string): Territory[] {
  return (text ? text.split(";") : []).map((entry) => {
    const [defenders = "", ...kind] = entry.split(":");
    return { defenders, kind: kind.join(":") };
  });
}

const writeTerritory = ({ defenders, kind }: Territory) =>
  `${defenders.replace(/[:;]/g, "?")}:${kind}`;

export const writePath = (path: Territory[]) => path.map(writeTerritory).join(";");

function isPath(text: string): boolean {
  const path = readPath(text);
  const isKind = oneOf(TERRITORY_KINDS.map(([kind]) => kind));
  return (
    path.length <= MOST_TERRITORIES && path.every((t) => isText(t.defenders) && isKind(t.kind))
  );
}

const SWITCHES = ["balanced", ...Object.keys(MODIFIERS)];

const FIELDS = new Map<string, Accepts>([
  ...["attackers", "defenders", "stop_until", "retreat_at", "chance"].map(
    (name) => [name, isText] as const,
  ),
  ...["stack", ...SWITCHES].map((name) => [name, isFlag] as const),
  ["path", isPath],
]);

export const riskGame: Game = {
  title: "Risk",
  sample: { attackers: "12", defenders: "8", stack: "1" },
  accepts: (key) => FIELDS.get(key),
};

export function targetOf(fields: Fields): Target {
  const { defenders = "", stop_until = "", path = "" } = fields;
  return {
    modifiers: Object.fromEntries(Object.keys(MODIFIERS).map((name) => [name, !!fields[name]])),
    balanced: !!fields.balanced,
    stack: !!fields.stack,
    defenders,
    stop_until,
    territories: readPath(path).map(writeTerritory),
  };
}

/** The battle for the grids. Any field that is not named here counts as a switch, and so has none. */
export function plainBattle(fields: Fields): PlainBattle | null {
  const { attackers, defenders, stack, chance: _, ...others } = fields;
  const [attacking, defending] = [plainCount(attackers), plainCount(defenders)];
  if (attacking === null || defending === null) return null;
  const switches = Object.keys(others).filter((name) => others[name]);
  return { switches, attackers: attacking - (stack ? 1 : 0), defenders: defending };
}
