// The rules by which an attacker may leave. The field `retreat` lists those that are ticked.

import type { Army } from "./army.ts";

export interface RetreatRule {
  label: string;
  /** The number that goes with it: its option, its label, and what an empty field stands for. */
  number?: { option: string; label: string; blank: string; landOnly?: boolean };
}

export const RETREATS: Record<string, RetreatRule> = {
  best_retreat: {
    label: "Whenever it pays, in IPC",
    number: {
      option: "territory_value",
      label: "A capture is worth, in IPC",
      blank: "0",
      landOnly: true,
    },
  },
  rounds: {
    label: "After so many rounds",
    number: { option: "rounds", label: "Rounds to fight", blank: "1" },
  },
  retreat_at: {
    label: "When few units are left",
    number: { option: "retreat_at", label: "Retreat with this many units or fewer", blank: "1" },
  },
  retreat_air_only: { label: "When only aircraft are left" },
  retreat_below: {
    label: "When the chance falls too low",
    number: { option: "retreat_below", label: "Least chance to press on with", blank: "50%" },
  },
  protect_air: {
    label: "Before an aircraft is at risk",
    number: {
      option: "protect_air",
      label: "Greatest risk of losing an aircraft in a round",
      blank: "10%",
    },
  },
  strafe: {
    label: "Just short of winning (a strafe)",
    number: {
      option: "strafe",
      label: "Greatest risk of wiping out the defender in a round",
      blank: "10%",
    },
  },
};

export const retreatsOf = (attacker: Army): string[] =>
  attacker.setting("retreat").split(",").filter(Boolean);

/** The number that a rule asks for in a battle that is on land, or at sea. */
export function numberOf(rule: string, sea: boolean) {
  const number = RETREATS[rule]?.number;
  return sea && number?.landOnly ? undefined : number;
}
