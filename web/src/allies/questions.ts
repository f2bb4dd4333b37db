// The form as questions for the bridge.

import type { Battlefield, Fight } from "./battlefield.ts";
import { houseRules, isHouse } from "./editions.ts";
import type { Attack, Question, TypedForce } from "./protocol.ts";
import { numberOf, RETREATS, retreatsOf } from "./retreats.ts";

export const FLAGS = {
  land: { attacker: ["keep_land_unit"], defender: [] },
  sea: { attacker: ["attacker_submerge"], defender: ["defender_submerge", "stranded_lost"] },
};

/** How many of each piece come by sea. An empty count stands for all. */
function landedOf({ attacker, landed }: Battlefield): TypedForce {
  const present = landed.pieces.filter((piece) => attacker.has(piece));
  return Object.fromEntries(present.map((piece) => [piece, landed.typed(piece)]));
}

function attackOf(field: Battlefield, fight: Fight): Attack {
  const { attacker, sea } = fight;
  const { low_luck, lone_aa_fires } = field.fields;
  const counts: Attack["counts"] = {};
  const options: Attack["options"] = {
    low_luck: low_luck === "all" || low_luck === "combat",
    low_luck_aa: low_luck === "all" || low_luck === "aa",
    lone_aa_fires: !sea && !!lone_aa_fires,
  };
  for (const rule of retreatsOf(attacker)) {
    const number = numberOf(rule, sea);
    if (number) counts[number.option] = attacker.setting(number.option).trim() || number.blank;
    if (RETREATS[rule]?.number?.option !== rule) options[rule] = true;
  }
  for (const side of ["attacker", "defender"] as const) {
    const army = fight[side];
    const order = field.order(army);
    for (const flag of FLAGS[sea ? "sea" : "land"][side]) options[flag] = !!army.setting(flag);
    if (order.isEdited) options[`${side}_order`] = order.entries();
    options[`${side}_tech`] = field.owner(army).technologies;
  }
  const { argument: name, scope = "" } = attacker.part;
  return { name, scope, attacker: attacker.force(), counts, options };
}

/** The first battle, with its rules. */
export function questionOf(field: Battlefield): Question {
  const { fields, sea, defender, isLanding, landedUnits } = field;
  const attack = attackOf(field, field);
  const isByKind = isLanding && !landedUnits;
  return {
    ...attack,
    counts: { ...attack.counts, ...(isLanding && landedUnits && { landed_units: landedUnits }) },
    ruleset: fields.ruleset || field.edition.name,
    rules_file: isHouse(field.edition.name) ? houseRules(fields)?.file : undefined,
    sea,
    defender: defender.force(),
    bombard: isLanding ? field.ships.force() : {},
    landed: isByKind ? landedOf(field) : undefined,
  };
}

/** The first battle, and all that goes before or after it. */
export function campaignOf(field: Battlefield): Question {
  const question = questionOf(field);
  if (field.kind === "invasion") {
    const { crossing, loads } = field;
    return {
      ...question,
      crossing: { ...attackOf(field, crossing), defender: crossing.defender.force() },
      loads: loads.map((load) => ({
        cargo: load.force(),
        transports: field.fields[load.own("transports")] ?? "",
      })),
    };
  }
  if (field.sequel === "counter") {
    const { counter } = field;
    return {
      ...question,
      counter: { ...attackOf(field, counter), defender: counter.defender.force() },
    };
  }
  const waves = field.waves.map((wave) => attackOf(field, wave));
  return waves.length ? { ...question, waves } : question;
}
