// The fields of the Risk form, and the questions that they make.

import type { RiskQuestion } from "../engine/protocol.ts";
import { type Fields, type Game, isFlag, isText, oneOf } from "../link.ts";

export const MODIFIERS = {
  capital: "Capital",
  wall: "Wall",
  zombie_attacker: "Zombie attacker",
  zombie_defender: "Zombie defender",
};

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

export const riskGame: Game = {
  title: "Risk",
  sample: { attackers: "12", defenders: "8", stack: "1" },
  accepts: new Map([
    ...["attackers", "defenders", "stop_until", "chance"].map((name) => [name, isText] as const),
    ...["stack", "balanced", ...Object.keys(MODIFIERS)].map((name) => [name, isFlag] as const),
    ["path", isPath],
  ]),
};

export function riskQuestions(fields: Fields) {
  const { attackers = "", defenders = "", stop_until = "", chance = "", path = "" } = fields;
  const battle: RiskQuestion = {
    modifiers: Object.fromEntries(Object.keys(MODIFIERS).map((name) => [name, !!fields[name]])),
    balanced: !!fields.balanced,
    stack: !!fields.stack,
    attackers,
    defenders,
    stop_until,
  };
  const territories = readPath(path).map(writeTerritory);
  return {
    battle,
    path: territories.length ? { ...battle, territories } : null,
    needed: chance ? { ...battle, territories, chance } : null,
  };
}
