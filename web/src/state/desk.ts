// The battle in view, kept in step with the address, the history and the device's memory.
//
// The device is written to only when the player changes something or opens a link. Going back
// through the history, or merely having a tab open, therefore never replaces newer work.

import { listed } from "../format.ts";
import { battleIn, type Fields, type Game, ownedBy, rulesIn, type View, viewOf } from "./game.ts";
import { readLink, writeLink } from "./link.ts";
import { recall, remember } from "./memory.ts";
import * as shelf from "./shelf.ts";

/** A line in the pinned card, which is in view wherever the player has scrolled to. */
export interface Notice {
  text: string;
  problem?: boolean;
  action?: [label: string, act: () => void];
}

interface Shown extends shelf.Place {
  battle: Fields;
  /** The device's copy as this tab last knew it. If that has changed, another tab has been at it. */
  known: string;
  /** About the last thing that happened. They last until the battle changes again. */
  notices?: Notice[];
  /** Among those, the one that can undo the last change. */
  lastChange?: Notice;
  /** What is wrong with the link that was opened. */
  fault?: string;
}

/** Texts for the device's memory, by key. */
type Writes = Record<string, string>;

// Safari refuses more than ten changes of address a second.
const ADDRESS_DELAY_MS = 120;

// What the player is typing in. Controls that make one entry together, as on a keypad, are marked.
const ENTRY =
  "[data-one-entry]:focus-within, :is(input, textarea):focus:not([type=checkbox], [type=radio])";

const linkOf = ({ game, battle }: Shown) => writeLink(game, battle);
const isSame = (one: string, other: string) =>
  String(one.split("&").sort()) === String(other.split("&").sort());

const undoableIn = ({ notices = [] }: Shown) => notices.filter(({ action }) => action);

function shownAt(place: shelf.Place, battle = shelf.battleAt(place)): Shown {
  return { game: place.game, view: place.view, battle, known: recall(shelf.keyOf(place)) };
}

/** What the device has in a place, if a `link` would replace the player's work there. */
function displaced(place: shelf.Place, link: string): Fields | null {
  const saved = shelf.saved(place);
  const isWork = saved && shelf.isBegun(place.game, saved);
  return isWork && !isSame(writeLink(place.game, saved), link) ? saved : null;
}

export class Desk {
  shown: Shown;
  onChange = () => {};
  /** How each battle stood when this tab left it. */
  private readonly left = new Map<string, Shown>();
  /** The address as it was last read or written. If it differs, a `hashchange` is on its way. */
  private address = "";
  private isAddressResting = false;
  /** The field that the last change was typed in. More keys there are part of that change. */
  private typedIn: Element | null = null;

  constructor(private readonly games: readonly Game[]) {
    shelf.migrate(games);
    this.shown = shownAt(shelf.latest(games.flatMap(shelf.placesOf)));
    this.follow(false);
    addEventListener("hashchange", () => this.follow(true));
    addEventListener("storage", () => this.onChange());
  }

  get fields(): Fields {
    return { ...this.shown.battle, ...shelf.onDevice(this.shown.game) };
  }

  get link(): string {
    return linkOf(this.shown);
  }

  say = (notice: Notice): void =>
    this.show({ ...this.shown, notices: [notice, ...undoableIn(this.shown)] });

  /** A change that takes something away is `told`, and can then be undone. */
  change = (changes: Fields, told?: string): void => {
    const { game, view, known } = this.shown;
    const before = this.fields;
    const news = Object.entries(changes).filter(([key, value]) => value !== (before[key] ?? ""));
    if (!news.length) return;

    const changed = Object.fromEntries(news);
    const device = ownedBy(game, changed, (of) => of === "device");
    const settled = (own: View, battle: Fields, more: Fields) => {
      const was = { ...battle, ...shelf.onDevice(game) };
      const now = { ...was, ...device, ...more };
      return battleIn(game, own, game.settle?.(was, now) ?? now);
    };
    const writes: Writes = {};
    for (const [key, value] of Object.entries(device)) writes[shelf.deviceKey(game, key)] = value;
    const rules = rulesIn(game, changed);
    for (const place of Object.keys(rules).length ? shelf.placesOf(game) : []) {
      const other = shelf.saved(place);
      if (!other || game.isUnderWay?.(other)) continue;
      writes[shelf.keyOf(place)] = writeLink(game, settled(place.view, other, rules));
    }

    const next = { game, view, known, battle: settled(view, before, changed) };
    const newer = recall(shelf.keyOf(next)) !== known && displaced(next, linkOf(next));
    const field = document.querySelector(ENTRY);
    const isTypedOn = !told && !!field && field === this.typedIn;
    this.typedIn = field;
    if (!newer)
      this.commit(next, writes, told, this.shown, isTypedOn ? this.shown.lastChange : undefined);
    else {
      const text = `${told ?? ""} This has replaced a newer ${view.words} on this device.`.trim();
      this.commit(next, writes, text, told ? this.shown : shownAt(next, newer));
    }
  };

  /** Goes to whichever of these was last in view. Back returns from there. */
  turnTo = (game: Game, views: readonly View[] = game.views): void => {
    if (views.includes(this.shown.view)) return;
    if (!this.shown.fault) history.replaceState(this.link, "", this.link);
    const next = this.resumed(shelf.latest(views.map((view) => ({ game, view }))));
    history.pushState(linkOf(next), "", linkOf(next));
    this.address = location.hash;
    this.show(next);
  };

  private resumed(place: shelf.Place): Shown {
    const beside = place.game === this.shown.game ? this.shown.battle : undefined;
    const next = shownAt(place, shelf.battleAt(place, beside));
    const own = this.left.get(shelf.keyOf(place));
    const work = ({ game, battle }: Shown) => writeLink(game, ownedBy(game, battle, Array.isArray));
    const isReplaced = own && own.known !== next.known && !isSame(work(own), work(next));
    if (isReplaced && shelf.isBegun(own.game, own.battle)) {
      const text = `This is a newer ${place.view.words} than the one that you left here.`;
      next.notices = [{ text, action: ["Undo", () => this.open(own)] }];
    } else if (own?.known === next.known) next.notices = undoableIn(own);
    return next;
  }

  private follow(isRunning: boolean): void {
    const { hash } = location;
    this.address = hash;
    const link = readLink(hash, this.games);
    if (!link || "fault" in link) {
      this.show({ ...this.shown, fault: link?.fault });
      return;
    }
    const { game, fields } = link;
    const place = { game, view: viewOf(game, fields) };
    const next = shownAt(place, battleIn(game, place.view, fields));
    // Each entry that the page has been at has its address for its state. Any other is a new link.
    if (history.state !== hash) {
      history.replaceState(hash, "");
      this.open(next);
      this.takeHidden(fields);
    } else if (isRunning && place.view !== this.shown.view) this.show(this.resumed(place));
    else this.show({ ...next, known: linkOf(next) });
  }

  /** Puts a battle from elsewhere in the place of the device's own. */
  private open(next: Shown): void {
    const own = displaced(next, linkOf(next));
    const told = own ? `Your last ${next.view.words} is replaced.` : undefined;
    this.commit(next, {}, told, own ? shownAt(next, own) : undefined);
  }

  /** A link of 1.1.0 or before may have battles out of view. They replace none without asking. */
  private takeHidden(fields: Fields): void {
    const { game, view } = this.shown;
    const [offered, writes]: [string[], Writes] = [[], {}];
    for (const place of shelf.placesOf(game)) {
      const isItsAlone = (of: unknown) => String(of) === place.view.name;
      if (place.view === view || !Object.keys(ownedBy(game, fields, isItsAlone)).length) continue;
      const link = writeLink(game, battleIn(game, place.view, fields));
      if (!displaced(place, link)) remember(shelf.keyOf(place), link);
      else {
        offered.push(place.view.words);
        writes[shelf.keyOf(place)] = link;
      }
    }
    if (!offered.length) return;
    const take = () =>
      this.commit(this.shown, writes, `The link’s ${listed(offered)} took the place of yours.`);
    this.say({ text: `The link has its own ${listed(offered)} too.`, action: ["Take", take] });
  }

  /** Saves and shows a battle. If that is `told`, Undo takes back the writes and shows `before`.
   * A change that goes on with one `begun` is undone together with it. */
  private commit(
    next: Shown,
    others: Writes,
    told?: string,
    before = this.shown,
    begun?: Notice,
  ): void {
    const known = linkOf(next);
    const writes = Object.entries({ ...others, [shelf.keyOf(next)]: known });
    const replaced = writes.map(([key, text]) => [key, text, recall(key)] as const);
    const undo = () => {
      for (const [key, text, old] of replaced) if (recall(key) === text) remember(key, old);
      if (begun) begun.action?.[1]();
      else this.show(before);
    };
    for (const [key, text] of writes) remember(key, text);
    const text = told ?? begun?.text;
    const lastChange: Notice | undefined = text ? { text, action: ["Undo", undo] } : undefined;
    const { game, view, battle } = next;
    this.show({ game, view, battle, known, notices: lastChange && [lastChange], lastChange });
  }

  private show(next: Shown): void {
    this.left.set(shelf.keyOf(next), next);
    this.shown = next;
    shelf.noteInView(next);
    this.onChange();
    setTimeout(() => this.writeAddress()); // it is slow, so the question goes to Python first
  }

  private writeAddress(): void {
    const { link, address } = this;
    // A damaged address stays, so that it can be mended. A needless write could cancel a Back.
    if (this.isAddressResting || this.shown.fault) return;
    if (link === address || location.hash !== address) return;
    history.replaceState(link, "", link);
    this.address = location.hash;
    this.isAddressResting = true;
    setTimeout(() => {
      this.isAddressResting = false;
      this.writeAddress();
    }, ADDRESS_DELAY_MS);
  }
}
