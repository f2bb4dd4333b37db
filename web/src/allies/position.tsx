// The position on the board, partway through the battle: press on, or retreat?

import { type Asked, useAnswer } from "../engine/hooks.ts";
import { atMost, type Fields, plainCount } from "../state/game.ts";
import { useForm } from "../ui/context.ts";
import { Button } from "../ui/layout.tsx";
import { Whole } from "../ui/report.tsx";
import { Answered } from "../ui/status.tsx";
import { SIDES, type Side } from "./army.ts";
import type { Battlefield } from "./battlefield.ts";
import { Marked } from "./controls.tsx";
import { Counts } from "./counts.tsx";
import { retreatsOf } from "./options.ts";
import { ADVICE, type TypedForce } from "./protocol.ts";
import { campaignOf } from "./questions.ts";

/** The pieces of a kind, from whole to most damaged. */
const kindOf = (field: Battlefield, side: Side, piece: string) =>
  field[side].units.find(({ pieces }) => pieces.includes(piece))?.pieces ?? [];

/** An empty count stands for as many as at the start, less any that have been damaged since. */
function leftOf(field: Battlefield, side: Side): TypedForce {
  const [start, left] = [field[side], field.left(side)];
  const count = (piece: string) => {
    const kind = kindOf(field, side, piece);
    if (left.typed(piece)) return atMost(left.typed(piece), start.count(kind));
    const worse = kind.slice(kind.indexOf(piece) + 1);
    const damaged = Math.max(0, left.count(worse) - start.count(worse));
    return (!damaged && start.typed(piece)) || String(Math.max(0, start.count([piece]) - damaged));
  };
  return Object.fromEntries(left.pieces.map((piece) => [piece, count(piece)]));
}

/**
 * The changes that set one count. A ship that is newly damaged was a sounder one until now, but
 * one that is taken away has sunk. So the other counts of its kind are written down too.
 */
function withCount(field: Battlefield, side: Side, piece: string, text: string): Fields {
  const [left, now, kind] = [field.left(side), leftOf(field, side), kindOf(field, side, piece)];
  const count = (each: string) => plainCount(now[each]) ?? 0;
  const changes = Object.fromEntries(kind.map((each) => [left.key(each), now[each] ?? ""]));
  const others = kind.filter((each) => each !== piece);
  const room = field[side].count(kind) - kind.reduce((sum, each) => sum + count(each), 0);
  let gained = (plainCount(text) ?? 0) - count(piece) - (piece === kind[0] ? room : 0);
  for (const other of others) {
    const given = Math.min(Math.max(0, gained), count(other));
    changes[left.key(other)] = String(count(other) - given);
    gained -= given;
  }
  return { ...changes, [left.key(piece)]: text };
}

export function Position({ field, after }: { field: Battlefield; after: Asked<unknown> }) {
  const left = { attacker: leftOf(field, "attacker"), defender: leftOf(field, "defender") };
  const asked = useAnswer(ADVICE, { ...campaignOf(field), waves: undefined, left }, after);
  const { change } = useForm();
  const stepsOf = (side: Side) => (piece: string) => ({
    most: field[side].count(kindOf(field, side, piece)),
    placeholder: left[side][piece],
    from: plainCount(left[side][piece]) ?? undefined,
    onChange: (text: string) => change(withCount(field, side, piece, text)),
  });
  const start = Object.assign({}, ...SIDES.map((side) => field.left(side).replacedBy()));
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
          <Counts army={field.left(side)} steps={stepsOf(side)} />
        </fieldset>
      ))}
      {field.hasPosition && (
        <Button onClick={() => change(start, "Both sides are back at the start.")}>
          Start again
        </Button>
      )}
      <Answered asked={asked}>{(report) => <Whole report={report} />}</Answered>
    </Marked>
  );
}
