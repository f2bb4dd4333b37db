// The position on the board, partway through the battle: press on, or retreat?

import { type Asked, useAnswer } from "../engine/hooks.ts";
import { signed } from "../format.ts";
import { plainCount } from "../state/game.ts";
import { Answered } from "../ui/status.tsx";
import type { Side } from "./army.ts";
import type { Battlefield } from "./battlefield.ts";
import { Marked } from "./controls.tsx";
import { Counts } from "./counts.tsx";
import { type Fact, Facts } from "./old/results.tsx";
import { ADVICE, type Advice, type TypedForce } from "./protocol.ts";
import { campaignOf } from "./questions.ts";
import { Chances, mean } from "./results.tsx";
import { retreatsOf } from "./retreats.ts";

const SIDES = ["attacker", "defender"] as const;

/** What an empty count stands for: as many as at the start, less any that have been damaged. */
function stepsOf(field: Battlefield, side: Side, piece: string) {
  const [start, left] = [field[side], field.left(side)];
  const kind = start.units.find(({ pieces }) => pieces.includes(piece))?.pieces ?? [];
  const worse = kind.slice(kind.indexOf(piece) + 1);
  const damaged = Math.max(0, left.count(worse) - start.count(worse));
  const blank = Math.max(0, start.count([piece]) - damaged);
  return {
    blank,
    most: start.count(kind),
    placeholder: (!damaged && start.typed(piece)) || String(blank),
  };
}

function leftOf(field: Battlefield, side: Side): TypedForce {
  const left = field.left(side);
  const typed = (piece: string) => left.typed(piece) || stepsOf(field, side, piece).placeholder;
  return Object.fromEntries(left.pieces.map((piece) => [piece, typed(piece)]));
}

/** An order with counts is laid out at the start, so the losses so far have used up its first turns. */
function ordersFromHere(field: Battlefield) {
  const edited = SIDES.filter((side) => field.order(field[side]).isEdited);
  const entries = (side: Side) => {
    const left = leftOf(field, side);
    const count = (pieces: string[]) => pieces.reduce((n, p) => n + (plainCount(left[p]) ?? 0), 0);
    return field.order(field[side]).entriesWith(count);
  };
  return Object.fromEntries(edited.map((side) => [`${side}_order`, entries(side)]));
}

export function Position({ field, after }: { field: Battlefield; after: Asked<unknown> }) {
  const left = {
    attacker: leftOf(field, "attacker"),
    defender: leftOf(field, "defender"),
    orders: ordersFromHere(field),
  };
  const asked = useAnswer(ADVICE, { ...campaignOf(field), waves: undefined, left }, after);
  const rules = retreatsOf(field.attacker).filter((rule) => rule !== "rounds");
  return (
    <Marked asked={asked}>
      <p class="hint">
        A round has just ended: enter what each side has left.{" "}
        {rules.length ? "Your retreat rules decide." : "The better mean swing in IPC decides."}
        {field.sequel === "waves" && " Later waves are left out."}
      </p>
      {SIDES.map((side) => (
        <fieldset key={side}>
          <legend class={side}>{field.left(side).part.label}</legend>
          <Counts army={field.left(side)} steps={(piece) => stepsOf(field, side, piece)} />
        </fieldset>
      ))}
      <Answered asked={asked}>{(advice) => <Choice {...advice} />}</Answered>
    </Marked>
  );
}

function Choice({ headline, pressing_worth, retreating_worth, prospects }: Advice) {
  const worth = (label: string, name: string, value: number | null): Fact[] =>
    value === null ? [] : [[label, mean(name, value, signed(value)), "IPC from here on"]];
  return (
    <>
      <p role="status">
        <b>{headline}</b>
      </p>
      <Facts
        facts={[
          ...worth("Pressing on", "pressing_worth", pressing_worth),
          ...worth("Retreating", "retreating_worth", retreating_worth),
        ]}
      />
      <Chances heading="An attacker who presses on" before="pressing_" chances={prospects} />
      <p class="hint">
        Pressing on is for one round. The attacker may still retreat after it, which these figures
        allow for.
      </p>
    </>
  );
}
