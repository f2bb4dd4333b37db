// The address holds a game's fields after the #. The device keeps its battles in the same form.

import type { Fields, Game } from "./game.ts";

export function writeLink(game: Game, fields: Fields): string {
  const filled = Object.entries(fields).filter(([, value]) => value);
  const query = new URLSearchParams([["game", game.name], ...filled]).toString();
  return `#${query.replaceAll("%3A", ":").replaceAll("%2C", ",")}`;
}

const quoted = (text: string) => `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;

export function readLink(
  hash: string,
  games: readonly Game[],
): { game: Game; fields: Fields } | { fault: string } | null {
  if (hash.length <= 1) return null;
  const query = new URLSearchParams(hash.slice(1));
  const name = query.get("game");
  if (name === null) return { fault: "it names no game" };
  const game = games.find((each) => each.name === name);
  if (!game) return { fault: `there is no game called ${quoted(name)}` };

  const fields: Record<string, string> = {};
  for (const [key, value] of query) {
    if (query.getAll(key).length > 1) return { fault: `it gives ${quoted(key)} twice` };
    if (key === "game") continue;
    const field = game.field(key, fields);
    if (!field) return { fault: `there is no setting called ${quoted(key)}` };
    if (!field.accepts(value)) return { fault: `${quoted(key)} cannot be ${quoted(value)}` };
    if (value) fields[key] = value;
  }
  return { game, fields };
}
