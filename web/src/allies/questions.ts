// The form as questions for the bridge.

import type { Battlefield, Fight } from "./battlefield.ts";
import { houseRules, isHouse, type Option } from "./editions.ts";
import { lowLuckOf, numbersOf, retreatsOf, settingsOf } from "./options.ts";
import type { Attack, Question, TypedForce } from "./protocol.ts";

/** How many of each piece come by sea. An empty count stands for all. */
function landedOf(field: Battlefield): TypedForce {
  const present = field.landed.pieces.filter((piece) => field.attacker.has(piece));
  return Object.fromEntries(present.map((piece) => [piece, field.bySea(piece)]));
}

/** What is left empty is not sent, so that the library's defaults and carrying over hold. */
function set({ counts, options }: Attack, { name, kind }: Option, text = ""): void {
  if (text && kind === "switch") options[name] = true;
  else if (text) counts[name] = text;
}

function attackOf(field: Battlefield, fight: Fight): Attack {
  const { attacker, sea } = fight;
  const { argument: name, scope = "" } = attacker.part;
  const attack: Attack = { name, scope, attacker: attacker.force(), counts: {}, options: {} };
  for (const rule of retreatsOf(attacker)) {
    if (rule.kind === "switch") attack.options[rule.name] = true;
    for (const number of numbersOf(rule, sea)) {
      set(attack, number, attacker.setting(number.name).trim() || number.usual);
    }
  }
  for (const side of ["attacker", "defender"] as const) {
    const army = fight[side];
    const order = field.order(army);
    for (const option of settingsOf(side, sea)) set(attack, option, army.setting(option.name));
    if (order.isEdited) attack.options[`${side}_order`] = order.entries();
    // An enemy fleet may be an ally's, so it has just what is ticked for it.
    const isOwn = field.fields[army.own("tech")] || army.part.argument === "enemy_fleet";
    if (isOwn) attack.options[`${side}_tech`] = army.technologies;
  }
  return attack;
}

/** The first battle, with its rules. */
export function questionOf(field: Battlefield): Question {
  const { fields, sea, defender, isLanding, landedUnits } = field;
  const attack = attackOf(field, field);
  for (const rule of settingsOf(null, sea)) set(attack, rule, fields[rule.name]);
  Object.assign(attack.options, lowLuckOf(fields.low_luck));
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
  const withDefender = (fight: Fight) => ({
    ...attackOf(field, fight),
    defender: fight.defender.force(),
  });
  if (field.kind === "invasion") {
    question.crossing = withDefender(field.crossing);
    question.sea_battle = !!field.fields.sea_battle;
    question.loads = field.loads.map((load) => ({
      cargo: load.force(),
      transports: field.fields[load.own("transports")] ?? "",
    }));
  }
  if (field.hasCounter) question.counter = withDefender(field.counter);
  if (field.waves.length) {
    question.waves = field.waves.map((wave) => ({
      ...attackOf(field, wave),
      joining: wave.joining.force(),
      leaving: wave.leaving.force(),
    }));
  }
  return question;
}
