// Each game's battle, kept in step with the address, the history and the device's memory.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Change, Fields, Game } from "./game.ts";
import { readLink, writeLink } from "./link.ts";
import { recall, remember } from "./memory.ts";

interface State<Name extends string> {
  game: Name;
  forms: Record<Name, Fields>;
  /** What is wrong with the link that was opened. */
  fault: string | null;
}

// Safari refuses more than ten changes of address a second.
const ADDRESS_DELAY_MS = 120;

function remembered<Name extends string>(games: Record<Name, Game>): State<Name> {
  const names = Object.keys(games) as [Name, ...Name[]];
  const forms = names.map((name) => {
    const link = readLink(recall(name), games);
    return [name, link && "fields" in link ? link.fields : games[name].sample];
  });
  const game = names.find((name) => name === recall("game")) ?? names[0];
  return { game, forms: Object.fromEntries(forms), fault: null };
}

function followed<Name extends string>(state: State<Name>, url: string, games: Record<Name, Game>) {
  const link = readLink(new URL(url).hash, games);
  if (!link) return state;
  if ("fault" in link) return { ...state, fault: link.fault };
  const { game, fields } = link;
  const kept = (games[game].onDevice ?? []).map((key) => [key, state.forms[game][key] ?? ""]);
  const forms = { ...state.forms, [game]: { ...fields, ...Object.fromEntries(kept) } };
  return { game, forms, fault: null };
}

export function useBattles<Name extends string>(games: Record<Name, Game>) {
  const [state, setState] = useState(() => followed(remembered(games), location.href, games));
  const { game, forms, fault } = state;
  const linkTo = (name: Name) => writeLink(name, forms[name], games[name].onDevice);
  const link = linkTo(game);

  useLayoutEffect(() => {
    // Not `location`, which a delayed write of the last battle may have changed back by now.
    window.onhashchange = ({ newURL }) => setState((before) => followed(before, newURL, games));
  }, []);
  useLayoutEffect(() => {
    remember("game", game);
    remember(game, writeLink(game, forms[game]));
  }, [game, forms[game]]);
  useLayoutEffect(() => {
    // A damaged address stays, so that it can be mended. A needless write could cancel a Back.
    if (fault || link === location.hash) return;
    const timer = setTimeout(() => history.replaceState(null, "", link), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [link, fault]);

  const change: Change = (changes) =>
    setState(({ forms }) => {
      const changed = { ...forms[game], ...changes };
      const settled = games[game].settle?.(forms[game], changed) ?? changed;
      return { game, forms: { ...forms, [game]: settled }, fault: null };
    });

  /** Another game is another entry in the history, so Back returns to this one. */
  function switchTo(name: Name): void {
    if (name === game) return;
    history.replaceState(null, "", link);
    history.pushState(null, "", linkTo(name));
    setState((before) => ({ ...before, game: name, fault: null }));
  }

  return { game, fields: forms[game], link, fault, change, switchTo };
}
