// An army's order of loss, as a list of turns. A kind that is split has several.

import type { Army } from "./army.ts";
import { fromLink, inLink, isLinked } from "./editions.ts";

/** So many of a kind. Each kind has one turn with no count, which takes the others. */
export interface Turn {
  name: string;
  count?: number;
}

const COUNT = /^([1-9]\d{0,3}):/;

export const isOrder = (text: string) =>
  text.length < 2000 && text.split(",").every((turn) => isLinked(turn.replace(COUNT, "")));

export const written = (turns: Turn[]) =>
  turns.map(({ name, count }) => `${count ? `${count}:` : ""}${inLink(name)}`).join();

function read(text = ""): Turn[] {
  return (text ? text.split(",") : []).map((turn) => ({
    name: fromLink(turn.replace(COUNT, "")),
    count: Number(COUNT.exec(turn)?.[1]) || undefined,
  }));
}

const placeOf = (turns: Turn[], kind: string) =>
  turns.findIndex(({ name, count }) => name === kind && !count);

const withoutRepeats = (turns: Turn[]) =>
  turns.filter(({ name, count }, place) => count || placeOf(turns, name) === place);

export class Order {
  readonly key: string;
  /** What the player has put in order, which may include kinds that have gone since. */
  readonly chosen: Turn[];
  /** The kinds that there is a choice among, in the edition's order. */
  readonly usual: Turn[];

  /** The `joined` armies fight in this one too, though as a rule not `withAircraft`. */
  constructor(
    readonly army: Army,
    readonly joined: Army[] = [],
    withAircraft = false,
  ) {
    const { part, edition, fields, present } = army;
    const joining = joined
      .flatMap((each) => each.present)
      .filter((unit) => withAircraft || unit.domain !== "air");
    const units = [...present, ...joining];
    this.key = `${part.prefix}.order`;
    this.chosen = read(fields[this.key]);
    this.usual = (part.role ? edition.order[part.role] : [])
      .filter((name) => units.some((unit) => unit.name === name && unit.ordered))
      .map((name) => ({ name }));
  }

  /** The order that the battle is fought with: the chosen turns, and then the usual ones. */
  get turns(): Turn[] {
    const chosen = this.chosen.filter(({ name }) => placeOf(this.usual, name) >= 0);
    return this.fitted(withoutRepeats([...chosen, ...this.usual]));
  }

  /** An army that has shrunk may not fill its parts. The field keeps them, for if it grows again. */
  private fitted(turns: Turn[]): Turn[] {
    const spare = new Map(turns.map(({ name }) => [name, this.size(name) || Infinity]));
    return turns.flatMap(({ name, count }) => {
      if (!count) return { name };
      const fitting = Math.min(count, spare.get(name) ?? 0);
      spare.set(name, (spare.get(name) ?? 0) - fitting);
      return fitting ? { name, count: fitting } : [];
    });
  }

  get isEdited(): boolean {
    return this.chosen.length > 0 && this.text(this.turns) !== "";
  }

  /** Whether the library works the order out, so that `turns` does not show it. */
  get isWorkedOut(): boolean {
    return !!this.army.edition.weakest_first && !this.isEdited;
  }

  /** How many there are of a kind, or null if that depends on how another battle goes. */
  size(kind: string): number | null {
    const pieces = this.army.edition.units.find(({ name }) => name === kind)?.pieces ?? [];
    return this.joined.some((each) => each.count(pieces)) ? null : this.army.count(pieces);
  }

  /** What the field should hold for these turns. */
  text(turns: Turn[]): string {
    const isUsual = !this.army.edition.weakest_first && written(turns) === written(this.usual);
    return isUsual ? "" : written(turns);
  }

  /** In the library's words: "1 infantry", "all but 1 fighter". */
  entries(): string[] {
    const { turns } = this;
    return turns.map(({ name, count }, place) => {
      const later = turns.slice(place).filter((turn) => turn.name === name);
      const spared = later.reduce((sum, turn) => sum + (turn.count ?? 0), 0);
      if (count) return `${count} ${name}`;
      return spared ? `all but ${spared} ${name}` : name;
    });
  }

  /** In an edited order, a kind that joins the battle goes after those that usually precede it. */
  withNewcomers(before: Order): Turn[] {
    const known = (written(before.chosen) === written(this.chosen) ? before : this).turns;
    const turns = withoutRepeats([...this.chosen, ...known.filter(({ count }) => !count)]);
    for (const [rank, turn] of this.usual.entries()) {
      if (placeOf(turns, turn.name) >= 0) continue;
      const places = this.usual.slice(0, rank).map(({ name }) => placeOf(turns, name));
      turns.splice(Math.max(-1, ...places) + 1, 0, turn);
    }
    return turns;
  }
}
