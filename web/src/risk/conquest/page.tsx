import { useState } from "preact/hooks";
import { useAnswer } from "../../engine/hooks.ts";
import { useForm } from "../../ui/context.ts";
import { CountField, Segmented, TextField } from "../../ui/form.tsx";
import { Button, Card, Fold, Page } from "../../ui/layout.tsx";
import { Cards, Parts } from "../../ui/report.tsx";
import { Faded } from "../../ui/status.tsx";
import { Verdict } from "../../ui/verdict.tsx";
import { DiceFields } from "../dice-form.tsx";
import { ATTACKERS_MODIFIERS, LONGEST_BORDERS, LONGEST_LIST, positionOf } from "../fields.ts";
import { type Course, courseOf, readPlayed } from "./course.ts";
import { TappedBoard } from "./editor.tsx";
import { Follow } from "./follow.tsx";
import type { Arrow } from "./map.tsx";
import { PLAN, type Plan } from "./protocol.ts";
import "./plan.css";

/** A yes that holds only for the question to which it was given. */
function useConsent(question: object): [boolean, () => void] {
  const text = JSON.stringify(question);
  const [given, setGiven] = useState("");
  return [given === text, () => setGiven(text)];
}

export function ConquestPage() {
  const { fields } = useForm();
  const { map, played = "" } = fields;
  const position = positionOf(fields);
  const [patient, wait] = useConsent(position);
  const [full, showAll] = useConsent(position);
  const asked = useAnswer(PLAN, { ...position, patient, full });
  const plan = asked.answer?.plan;
  const current = asked.busy ? null : plan;
  const course = plan && courseOf(plan, readPlayed(played));
  const { typed, balanced, modifiers, dice } = position;
  const isUnusual = !!typed || balanced || Object.keys({ ...modifiers, ...dice }).length > 0;

  return (
    <Page
      asked={[asked]}
      form={
        <>
          <Card title="The board">
            {map ? (
              <TypedBoard />
            ) : (
              <TappedBoard
                arrows={current && course ? arrowsOf(current, course) : []}
                placement={current?.placement ?? {}}
              />
            )}
            <CountField name="place" label="Troops to place" blank={0} />
          </Card>
          <Fold card title="Other maps, and the dice" inUse={isUnusual}>
            <Segmented
              name="map"
              label="Map"
              choices={[
                ["", "Classic"],
                ["typed", "Another, typed"],
              ]}
            />
            <DiceFields modifiers={ATTACKERS_MODIFIERS} />
          </Fold>
        </>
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
      {plan && course && (
        <>
          {plan.attacks.length > 0 && (
            <Faded asked={asked}>{() => <Follow plan={plan} course={course} />}</Faded>
          )}
          <Cards asked={asked} sections={plan.report.sections} />
          {plan.report.abridged && <Button onClick={showAll}>List the rare cases too</Button>}
        </>
      )}
    </Page>
  );
}

/** The likeliest course of a success; or, once play has begun, the course that it has taken. */
function arrowsOf({ attacks, main_line }: Plan, { fought, next }: Course): Arrow[] {
  const shown =
    fought.length > 0
      ? [...fought.map(({ attack }) => attack), next]
      : main_line.map((place) => attacks[place]);
  return shown.flatMap((attack, place) =>
    attack ? [{ ...attack, number: place + 1, isWon: (fought[place]?.margin ?? 0) > 0 }] : [],
  );
}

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
