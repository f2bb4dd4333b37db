// The position on the classic map, and how a field holds it: "Brazil:stack:12;Congo:target:3:wall".

import { isText } from "../../state/game.ts";
import { isKind, unpunctuated } from "../territory.ts";
import { TERRITORIES } from "./classic.ts";

const ROLES = ["stack", "target", "through"] as const;
export type Role = (typeof ROLES)[number];

export interface Held {
  name: string;
  role: Role;
  troops: string;
  /** An enemy's modifiers, as on a path. */
  kind: string;
}

/** How a board is entered by the attacker, or by the defender. */
export interface Sides {
  labels: Partial<Record<Role, string>>;
  hint: string;
  /** The likeliest role of the next territory to be tapped. */
  roleAfter(board: Held[]): Role;
}

export function readBoard(text: string): Held[] {
  return (text ? text.split(";") : []).map((entry) => {
    const [name = "", role, troops = "", ...kind] = entry.split(":");
    return { name, role: role as Role, troops, kind: kind.length ? kind.join(":") : "plain" };
  });
}

export function writeBoard(board: Held[]): string {
  const entries = board.map(({ name, role, troops, kind }) => {
    const isPlain = role === "stack" || kind === "plain";
    return `${name}:${role}:${unpunctuated(troops)}${isPlain ? "" : `:${kind}`}`;
  });
  return entries.join(";");
}

export function isBoard(text: string): boolean {
  const board = readBoard(text);
  const isHeld = ({ name, role, troops, kind }: Held) =>
    TERRITORIES.includes(name) && ROLES.includes(role) && isText(troops) && isKind(kind);
  return board.every(isHeld) && new Set(board.map(({ name }) => name)).size === board.length;
}
