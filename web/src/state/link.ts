// The address holds a game's fields after the #.

import type { Fields, Game } from "./game.ts";

export function writeLink(game: string, fields: Fields, leaveOut: string[] = []): string {
  const filled = Object.entries(fields).filter(([key, value]) => value && !leaveOut.includes(key));
  const query = new URLSearchParams([["game", game], ...filled]).toString();
  return `#${query.replaceAll("%3A", ":").replaceAll("%2C", ",")}`;
}

const quoted = (text: string) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;

export function readLink<Name extends string>(
  hash: string,
  games: Record<Name, Game>,
): { game: Name; fields: Fields } | { fault: string } | null {
  if (hash.length <= 1) return null;
  const query = new URLSearchParams(hash.slice(1));
  const game = query.get("game") as Name | null;
  if (game === null) return { fault: "it names no game" };
  if (!Object.hasOwn(games, game)) return { fault: `there is no game called ${quoted(game)}` };

  const fields: Record<string, string> = {};
  for (const [key, value] of query) {
    if (query.getAll(key).length > 1) return { fault: `it gives ${quoted(key)} twice` };
    if (key === "game") continue;
    const accepts = games[game].accepts(key);
    if (!accepts) return { fault: `there is no setting called ${quoted(key)}` };
    if (!accepts(value)) return { fault: `${quoted(key)} cannot be ${quoted(value)}` };
    fields[key] = value;
  }
  return { game, fields };
}
