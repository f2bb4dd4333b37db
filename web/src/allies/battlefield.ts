// The form as a battle: which armies are in it, and who fights whom.

import { sentence } from "../format.ts";
import { atMost, type Fields } from "../state/game.ts";
import { Army, type Part, SIDES, type Side } from "./army.ts";
import { type Edition, editionOf, isHouse, type Role, type Unit } from "./editions.ts";
import { Order } from "./order.ts";

/** The prefixes of each kind of battle's armies start with these letters. */
export const KINDS = { land: "", sea: "s", invasion: "i", raid: "r", turn: "t" } as const;
export type Kind = keyof typeof KINDS;

type Sequel = "" | "waves" | "counter" | "both";

export const MOST_WAVES = 20;
export const MOST_LOADS = 20;

/** One battle, of the several that a question may have. */
export interface Fight {
  attacker: Army;
  defender: Army;
  sea: boolean;
}

/** A later attack, and the defenders that come and go before it. */
export interface Wave extends Fight {
  joining: Army;
  leaving: Army;
}

const NAMES: Record<Kind, Record<Side, [argument: string, label: string]>> = {
  land: { attacker: ["attacker", "Attacker"], defender: ["defender", "Defender"] },
  sea: { attacker: ["attacker", "Attacker"], defender: ["defender", "Defender"] },
  turn: { attacker: ["attacker", "Attacker"], defender: ["defender", "Defender"] },
  invasion: { attacker: ["overland", "Overland"], defender: ["defender", "Defender"] },
  raid: { attacker: ["attacker", "Raiders"], defender: ["interceptors", "Interceptors"] },
};

const roleOf = (side: Side, sea: boolean): Role =>
  `${sea ? "sea" : "land"}_${side === "attacker" ? "attack" : "defence"}`;
const marches = (unit: Unit) => unit.domain === "land" && unit.roles.includes("land_attack");
const numbered = (length: number) => Array.from({ length }, (_, place) => place + 1);

/** The counts of both sides at the start, whatever the edition makes of them. */
export const forcesIn = (fields: Fields) =>
  Object.entries(fields)
    .filter(([key, text]) => /^s?[ad]\.(?!order$)/.test(key) && text.trim() && text !== "0")
    .map(([key, text]) => `${key}:${text.trim()}`)
    .sort()
    .join();

export class Battlefield implements Fight {
  readonly fields: Fields;
  /**
   * The fields of a position that was entered for other forces. It is no part of this battle, but it
   * is kept, and returns with those forces.
   */
  readonly setAside: Fields;
  readonly kind: Kind;
  readonly edition: Edition;
  readonly sea: boolean;
  readonly attacker: Army;
  readonly defender: Army;

  constructor(fields: Fields) {
    const kind = (fields.battle || (fields.sea ? "sea" : "land")) as Kind;
    this.kind = kind;
    const stamp = fields[this.stampKey];
    const isAside = ([key]: [string, string]) =>
      !!stamp && stamp !== forcesIn(fields) && /^s?n[adg][.-]/.test(key);
    this.setAside = Object.fromEntries(Object.entries(fields).filter(isAside));
    this.fields = Object.fromEntries(Object.entries(fields).filter((entry) => !isAside(entry)));
    this.edition = editionOf(fields);
    this.sea = kind === "sea";
    const main = (side: Side, raids: Part["able"]) => {
      const [argument, label] = NAMES[kind][side];
      const duty = kind === "raid" ? { able: raids } : { role: roleOf(side, this.sea) };
      return this.army(side.charAt(0), { argument, label, side, ...duty });
    };
    this.attacker = main("attacker", (unit) => unit.raids);
    this.defender = main("defender", (unit) => unit.intercepts);
  }

  with(changes: Fields): Battlefield {
    return new Battlefield({ ...this.fields, ...changes });
  }

  /** Whether the link is for house rules that this device does not have. */
  get lacksRules(): boolean {
    return isHouse(this.fields.ruleset) && this.fields.ruleset !== this.edition.name;
  }

  private army(letters: string, part: Omit<Part, "prefix">): Army {
    return new Army(this.fields, this.edition, { ...part, prefix: KINDS[this.kind] + letters });
  }

  /** An army that fights a battle of its own, at `sea` or on land. */
  private other(letters: string, sea: boolean, part: Omit<Part, "prefix">): Army {
    return this.army(letters, {
      ...part,
      role: roleOf(part.side, sea),
      scope: `${part.argument}-`,
    });
  }

  get ships(): Army {
    const able = (unit: Unit) => unit.bombard;
    return this.army("b", { argument: "bombard", label: "Bombarding", side: "attacker", able });
  }

  /** Which of the attacker's units come by sea. An empty count stands for all of its kind. */
  get landed(): Army {
    const able = (unit: Unit) => marches(unit) && this.attacker.present.includes(unit);
    return this.army("l", { argument: "landed", label: "By sea", side: "attacker", able });
  }

  /** How many of a piece come by sea, as typed, but never more than there are by now. */
  bySea(piece: string): string {
    return atMost(this.landed.typed(piece), this.attacker.count([piece]));
  }

  /** A link may give only the number that land. It goes with ships that can bombard. */
  get landedUnits(): string {
    const marching = this.attacker.count(this.landed.pieces);
    return atMost((this.ships.units.length && this.fields.landed_units) || "", marching);
  }

  get isLanding(): boolean {
    const isImplied = this.ships.present.length > 0 || !!this.landedUnits;
    return this.kind === "land" && (!!this.fields.landing || isImplied);
  }

  /** What follows the first attack. */
  get sequel(): Sequel {
    return (this.fields[this.attacker.own("next")] ?? "") as Sequel;
  }

  get hasCounter(): boolean {
    return this.sequel === "counter" || this.sequel === "both";
  }

  /** The waves after the first. */
  get waves(): Wave[] {
    const hasWaves =
      this.kind !== "invasion" && (this.sequel === "waves" || this.sequel === "both");
    const later = hasWaves ? Number(this.fields[this.attacker.own("waves")] || 2) - 1 : 0;
    const { sea, defender } = this;
    return numbered(later).map((place) => {
      const n = place + 1;
      const attacker = this.other(`a${n}`, sea, {
        argument: `wave${n}`,
        label: `Wave ${n}`,
        side: "attacker",
      });
      const change = (letter: string, name: string, able: Part["able"]) =>
        this.army(`${letter}${n}`, {
          argument: `wave${n}-${name}`,
          label: `${sentence(name)} before wave ${n}`,
          side: "defender",
          able,
        });
      const defends = (unit: Unit) => defender.units.includes(unit);
      const [joining, leaving] = [change("j", "joining", defends), change("v", "leaving", defends)];
      return { attacker, defender, sea, joining, leaving };
    });
  }

  /** The enemy's reply. Its defender is the reinforcements, who join the attacker's survivors. */
  get counter(): Fight {
    const { sea } = this;
    return {
      attacker: this.other("c", sea, {
        argument: "counter",
        label: "Counterattack",
        side: "attacker",
        colour: "defender",
      }),
      defender: this.other("h", sea, {
        argument: "reinforcements",
        label: "Reinforcements",
        side: "defender",
        colour: "attacker",
      }),
      sea,
    };
  }

  /** The sea battle of an invasion. */
  get crossing(): Fight {
    return {
      attacker: this.other("sa", true, { argument: "fleet", label: "Fleet", side: "attacker" }),
      defender: this.other("sd", true, {
        argument: "enemy_fleet",
        label: "Enemy fleet",
        side: "defender",
      }),
      sea: true,
    };
  }

  /** What an invasion's transports carry. Each load but the last says on how many it is. */
  get loads(): Army[] {
    return numbered(Number(this.fields[this.attacker.own("loads")] || 1)).map((n) =>
      this.army(`t${n}`, {
        argument: `load${n}`,
        label: `Load ${n}`,
        side: "attacker",
        able: marches,
      }),
    );
  }

  /** What a side has left on the board. An empty count stands for as many as it began with. */
  left(side: Side): Army {
    const able = (unit: Unit) => this[side].present.includes(unit);
    const label = `${this[side].part.label} has left`;
    return this.army(`n${side.charAt(0)}`, { argument: `${side}_left`, label, side, able });
  }

  /** The attacker's units that have retreated. */
  get withdrawn(): Army {
    const able = (unit: Unit) => this.attacker.present.includes(unit);
    return this.army("ng", { argument: "withdrawn", label: "Retreated", side: "attacker", able });
  }

  /** The field that says which forces the position was entered for. */
  get stampKey(): string {
    return `${KINDS[this.kind]}na-of`;
  }

  get hasPosition(): boolean {
    return SIDES.some((side) => this.left(side).filled.some(([suffix]) => suffix[0] === "."));
  }

  /** The most of each kind that may be bought. An empty count is no limit. */
  get shop(): Army {
    const side = this.fields[this.attacker.own("buys")] ? "attacker" : "defender";
    const role = roleOf(side, this.sea);
    return this.army("p", { argument: "units", label: "Most to buy", side, role });
  }

  /** The armies whose units fight. */
  get armies(): Army[] {
    const both = ({ attacker, defender }: Fight) => [attacker, defender];
    return [
      ...both(this),
      ...(this.kind === "land" ? [this.ships] : []),
      ...this.waves.flatMap(({ attacker, joining, leaving }) => [attacker, joining, leaving]),
      ...(this.hasCounter ? both(this.counter) : []),
      ...(this.kind === "invasion" ? [...both(this.crossing), ...this.loads] : []),
    ];
  }

  order(army: Army): Order {
    const { argument } = army.part;
    const { waves, attacker, loads } = this;
    if (army === this.defender)
      return new Order(
        army,
        waves.map(({ joining }) => joining),
        true,
      );
    const landing = this.kind === "invasion" ? loads : [];
    const reinforcements = [attacker, ...landing, ...waves.map((wave) => wave.attacker)];
    return new Order(army, { reinforcements, overland: loads }[argument]);
  }

  get orders(): Order[] {
    return this.armies.filter(({ part }) => part.role).map((army) => this.order(army));
  }
}
