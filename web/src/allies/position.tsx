// The position on the board, partway through the battle: press on, or retreat?

import { type Asked, useAnswer } from "../engine/hooks.ts";
import { Whole } from "../ui/report.tsx";
import { Answered } from "../ui/status.tsx";
import type { Side } from "./army.ts";
import type { Battlefield } from "./battlefield.ts";
import { Marked } from "./controls.tsx";
import { Counts } from "./counts.tsx";
import { retreatsOf } from "./options.ts";
import { ADVICE, type TypedForce } from "./protocol.ts";
import { campaignOf } from "./questions.ts";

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

export function Position({ field, after }: { field: Battlefield; after: Asked<unknown> }) {
  const left = { attacker: leftOf(field, "attacker"), defender: leftOf(field, "defender") };
  const asked = useAnswer(ADVICE, { ...campaignOf(field), waves: undefined, left }, after);
  const rules = retreatsOf(field.attacker).filter(({ name }) => name !== "rounds");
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
      <Answered asked={asked}>{(report) => <Whole report={report} />}</Answered>
    </Marked>
  );
}
