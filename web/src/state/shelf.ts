// The battles that the device keeps: one for each view, and the order in which they were in view.

import { battleIn, type Fields, type Game, ownedBy, rulesIn, type View, viewOf } from "./game.ts";
import { readLink, writeLink } from "./link.ts";
import { isForgetful, recall, remember } from "./memory.ts";

export interface Place {
  game: Game;
  view: View;
}

const RECENT = "recent";

export const keyOf = ({ game, view }: Place) => `${game.name}/${view.name}`;

export const deviceKey = (game: Game, field: string) => `${game.name}:${field}`;

export const placesOf = (game: Game): Place[] => game.views.map((view) => ({ game, view }));

function read(key: string, game: Game): Fields | null {
  const link = readLink(recall(key), [game]);
  return link && "fields" in link ? link.fields : null;
}

/** Whether a battle has more than its rules. */
export const isBegun = (game: Game, battle: Fields) =>
  Object.values(ownedBy(game, battle, (of) => Array.isArray(of) && of.length > 0)).some(Boolean);

export const saved = (place: Place) => read(keyOf(place), place.game);

/** A view's battle. One that is yet to be begun takes the rules of the battle `beside` it. */
export function battleAt(place: Place, beside?: Fields): Fields {
  const { game, view } = place;
  const own = saved(place);
  if (own && (isBegun(game, own) || !beside)) return own;
  const { sample = {} } = view;
  const forces = own ? {} : ownedBy(game, sample, Array.isArray);
  return battleIn(game, view, { ...forces, ...rulesIn(game, beside ?? sample) });
}

export const onDevice = (game: Game): Fields =>
  Object.fromEntries((game.onDevice ?? []).map((key) => [key, recall(deviceKey(game, key))]));

/** The one of these that was last in view, or else the first. */
export function latest(places: Place[]): Place {
  const seen = recall(RECENT).split(" ");
  const rank = (place: Place) => seen.indexOf(keyOf(place));
  return places.reduce((best, place) => (rank(place) > rank(best) ? place : best));
}

export function noteInView(place: Place): void {
  const others = recall(RECENT)
    .split(" ")
    .filter((key) => key && key !== keyOf(place));
  remember(RECENT, [...others, keyOf(place)].join(" "));
}

/** Releases up to 1.1.0 kept all of a game's battles as one link, and the last game's name. */
export function migrate(games: readonly Game[]): void {
  const isLast = (game: Game) => Number(game.name === recall("game"));
  for (const game of [...games].sort((one, other) => isLast(one) - isLast(other))) {
    const fields = read(game.name, game);
    if (!fields) continue;
    for (const key of game.onDevice ?? []) {
      if (fields[key]) remember(deviceKey(game, key), fields[key]);
    }
    for (const place of placesOf(game)) {
      remember(keyOf(place), writeLink(game, battleIn(game, place.view, fields)));
    }
    noteInView({ game, view: viewOf(game, fields) });
    if (!isForgetful()) remember(game.name, "");
  }
}
