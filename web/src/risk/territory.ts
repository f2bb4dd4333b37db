// The kinds of territory, and how a field holds a path of them: "3:plain;5:zombie,capital".

import { sentence } from "../format.ts";
import { isText } from "../state/game.ts";
import { FACTS, USUAL_GAME } from "./facts.ts";

type Kind = readonly [kind: string, label: string];

const OF_OTHER_GAMES = FACTS.modifiers.flatMap(({ game, word, label, most }): Kind[] => {
  if (!word || game === USUAL_GAME) return [];
  const name = label.replace("Defender’s ", "");
  if (most === 1) return [[word, sentence(name)]];
  return [
    [word, `1 ${word}`],
    [`2${name}`, `2 ${name}`],
  ];
});

export const KINDS: Kind[] = [
  ["plain", "Plain"],
  ["capital", "Capital"],
  ["wall", "Wall"],
  ["capital,wall", "Capital, wall"],
  ["zombie", "Zombies"],
  ["zombie,capital", "Zombies, capital"],
  ["zombie,wall", "Zombies, wall"],
  ["zombie,capital,wall", "Zombies, capital, wall"],
  ...OF_OTHER_GAMES,
];

/** Starts a kind that the player types, which may be half typed or wrong, and is Python's to read. */
export const TYPED = "typed:";

export const wordsOf = (kind: string) => (kind.startsWith(TYPED) ? kind.slice(TYPED.length) : kind);

export const isKind = (kind: string) =>
  kind.startsWith(TYPED) ? isText(wordsOf(kind)) : KINDS.some(([known]) => known === kind);

/** Typed text, without the signs that divide a field. What stands in for them is refused. */
export const unpunctuated = (text: string) => text.replace(/[:;]/g, "?");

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

export const writePath = (path: Territory[]) =>
  path.map(({ defenders, kind }) => `${unpunctuated(defenders)}:${kind}`).join(";");

export function isPath(text: string): boolean {
  const path = readPath(text);
  return (
    path.length <= MOST_TERRITORIES && path.every((t) => isText(t.defenders) && isKind(t.kind))
  );
}
