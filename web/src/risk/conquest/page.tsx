import { useState } from "preact/hooks";
import { useAnswer } from "../../engine/hooks.ts";
import type { Notice } from "../../state/desk.ts";
import type { Fields } from "../../state/game.ts";
import { useForm } from "../../ui/context.ts";
import { CountField, Showing, TextField, ViewChoice } from "../../ui/form.tsx";
import { Button, Card, Fold, Page } from "../../ui/layout.tsx";
import { Cards, Parts } from "../../ui/report.tsx";
import { Faded } from "../../ui/status.tsx";
import { Verdict } from "../../ui/verdict.tsx";
import { DiceFields } from "../dice-form.tsx";
import {
  ATTACKERS_MODIFIERS,
  hasOtherDice,
  LONGEST_BORDERS,
  LONGEST_LIST,
  ON_THE_MAP,
  positionOf,
  TYPED_MAP,
} from "../fields.ts";
import { type Role, readBoard, type Sides, writeBoard } from "./board.ts";
import { TappedBoard } from "./editor.tsx";
import { Follow, readPlayed, Unplanned } from "./follow.tsx";
import type { Arrow } from "./map.tsx";
import { PLAN, type Plan } from "./protocol.ts";
import "./plan.css";

const ATTACKING: Sides = {
  labels: { stack: "Mine", target: "Target", through: "Through" },
  hint: "Tap your stacks and your targets, and key in the troops of each.",
  roleAfter: (board) => (board.some(({ role }) => role === "stack") ? "target" : "stack"),
};

/** A yes that holds only for the question to which it was given. */
function useConsent(question: object): [boolean, () => void] {
  const text = JSON.stringify(question);
  const [given, setGiven] = useState("");
  return [given === text, () => setGiven(text)];
}

/** The fields for the board as it stands, with the troops placed and `more` counted in a stack. */
function standing(plan: Plan, fields: Fields, more = 0): Fields {
  const board = plan.board.map((held) =>
    held.role === "stack" ? { ...held, troops: String(Number(held.troops) + more) } : held,
  );
  const typed = (wanted: Role) =>
    board
      .filter(({ role }) => role === wanted)
      .map(
        ({ name, troops, kind }) => `${name} ${troops}${kind && `:${kind.replaceAll(",", "+")}`}`,
      )
      .join(", ");
  if (fields.map) {
    return {
      place: "",
      stacks: typed("stack"),
      targets: typed("target"),
      through: typed("through"),
    };
  }
  const kinds = new Map(readBoard(fields.board ?? "").map(({ name, kind }) => [name, kind]));
  const tapped = board.map((held) => ({ ...held, kind: kinds.get(held.name) ?? "plain" }));
  return { place: "", board: writeBoard(tapped) };
}

/** A plan follows the `margins` only as far as they can be true. */
function impossibleBattle({ fought }: Plan, margins: number[]): Notice | false {
  const text = `Battle ${fought.length + 1} cannot have ended as the link says, so the plan goes on from before it.`;
  return fought.length < margins.length && { text };
}

export function ConquestPage() {
  const { fields, change, say } = useForm();
  const { map, played } = fields;
  const position = positionOf(fields);
  const margins = readPlayed(played);
  const [isAsked, wait] = useConsent(position);
  const patient = isAsked || !!played;
  const [full, showAll] = useConsent(position);
  const asked = useAnswer(PLAN, { ...position, patient, full, played: margins });
  const plan = asked.answer?.plan;
  const current = asked.busy ? null : plan;

  // Once play has begun the form shows the board as it stands, and a change starts out from there.
  const stands = played && plan?.fought.length ? plan : null;
  const now = stands ? standing(stands, fields) : {};
  function changeOnwards(changes: Fields, told?: string): void {
    const shown = { ...fields, ...now };
    if (Object.entries(changes).every(([key, value]) => value === (shown[key] ?? ""))) return;
    // The board in view is still that of an earlier battle.
    if (asked.busy || asked.paused) {
      say({ text: "The board can be changed once the plan has come, or you start again." });
      return;
    }
    // The same troops stand there, however they are counted.
    const more = Number(!!{ ...fields, ...changes }.stack) - Number(!!fields.stack);
    const board = stands && standing(stands, fields, more);
    const fate = stands ? "are now part of the board" : "are dropped";
    change({ ...board, ...changes, played: "" }, told ?? `The battles so far ${fate}.`);
  }

  return (
    <Page
      asked={[asked]}
      notices={[!!current && impossibleBattle(current, margins)]}
      form={
        <Showing fields={now} change={played ? changeOnwards : change}>
          <Card title={`The board${stands ? " as it stands" : played ? " at the start" : ""}`}>
            {map ? (
              <TypedBoard />
            ) : (
              <TappedBoard
                sides={ATTACKING}
                arrows={current ? arrowsOf(current) : []}
                placement={current?.placement ?? {}}
              />
            )}
            <CountField name="place" label="Troops to place" blank={0} />
          </Card>
          <Fold card title="Other maps, and the dice" inUse={!!map || hasOtherDice(position)}>
            <ViewChoice
              label="Map"
              choices={{ Classic: [ON_THE_MAP], "Another, typed": [TYPED_MAP] }}
            />
            <DiceFields modifiers={ATTACKERS_MODIFIERS} />
          </Fold>
        </Showing>
      }
    >
      <Verdict asked={asked}>
        {({ plan }) =>
          plan ? (
            <Parts parts={plan.report.headline} />
          ) : patient ? null : (
            <div class="working">
              <span>This one takes seconds, or minutes for the largest.</span>
              <Button onClick={wait}>Find the plan</Button>
            </div>
          )
        }
      </Verdict>
      {played && !plan && <Unplanned margins={margins} />}
      {plan && (
        <>
          {plan.fought.length + plan.ahead.length > 0 && (
            <Faded asked={asked}>{() => <Follow plan={plan} isStale={asked.busy} />}</Faded>
          )}
          <Cards asked={asked} sections={plan.report.sections} />
          {plan.report.abridged && <Button onClick={showAll}>List the rare cases too</Button>}
        </>
      )}
    </Page>
  );
}

/** The battles so far, and then the likeliest course of a success. */
const arrowsOf = ({ fought, ahead }: Plan): Arrow[] => [
  ...fought.map((battle) => ({ ...battle, isWon: battle.moved_in > 0 })),
  ...ahead.map((attack, place) => ({ ...attack, number: place + 1 })),
];

function TypedBoard() {
  const list = { lines: 2, longest: LONGEST_LIST };
  return (
    <>
      <TextField
        name="borders"
        label="Borders"
        lines={3}
        longest={LONGEST_BORDERS}
        placeholder="Fort-Ford-Hill, Ford-Marsh"
        hint="Join neighbours with dashes. Only the territories below need their borders."
      />
      <TextField {...list} name="stacks" label="My stacks" placeholder="Fort 12" />
      <TextField
        {...list}
        name="targets"
        label="Targets"
        placeholder="Hill 4:capital, Marsh 2"
        hint="Modifiers follow a colon."
      />
      <TextField
        {...list}
        name="through"
        label="Through"
        placeholder="Ford 1"
        hint="These may be taken to reach a target, but need not be."
      />
    </>
  );
}
