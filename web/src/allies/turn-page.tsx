// Which units go to which of a turn's battles.

import type { ComponentChildren } from "preact";
import { useAnswer } from "../engine/hooks.ts";
import { sentence } from "../format.ts";
import { useForm } from "../ui/context.ts";
import { Segmented, TextField } from "../ui/form.tsx";
import { Problem } from "../ui/inputs.tsx";
import { Button, Card, Page } from "../ui/layout.tsx";
import { Cards, Parts } from "../ui/report.tsx";
import { Verdict } from "../ui/verdict.tsx";
import { Battlefield } from "./battlefield.ts";
import { Tick } from "./controls.tsx";
import { Clear, KindOfBattle } from "./forces-form.tsx";
import { OptionsForm } from "./options-form.tsx";
import { TURN } from "./protocol.ts";
import { questionOf } from "./questions.ts";
import { OneBattle } from "./results.tsx";
import {
  LONGEST_FORCE,
  MOST_ROWS,
  missesOf,
  nameOf,
  numbersOf,
  type Row,
  turnOf,
  withoutRow,
} from "./turn.ts";

export function TurnPage() {
  const { fields } = useForm();
  const field = new Battlefield(fields);
  const asked = useAnswer(TURN, { ...questionOf(field), ...turnOf(fields) });
  const { notes = [], sections = [] } = asked.answer ?? {};
  return (
    <Page
      asked={[asked]}
      notices={notes.map((text) => ({ text }))}
      form={
        <>
          <Card title="Targets">
            <KindOfBattle field={field} />
            <p class="hint">Type each force, such as “6 inf, 2 art, ftr”.</p>
            <Rows row="target">{(number) => <Target number={number} />}</Rows>
          </Card>
          <Card title="Units to share out">
            <Rows row="pool">{(number) => <Pool number={number} />}</Rows>
            <Segmented
              name="turn_aim"
              label="Aim"
              choices={[
                ["", "Win every battle"],
                ["swing", "Best swing"],
              ]}
            />
            <Clear field={field} />
          </Card>
          <OptionsForm field={field} />
        </>
      }
    >
      <Verdict asked={asked}>{({ headline }) => <Parts parts={headline} />}</Verdict>
      <Cards asked={asked} sections={sections.filter(({ battle }) => !battle)} />
      <OneBattle asked={asked} />
    </Page>
  );
}

function Rows({ row, children }: { row: Row; children(number: number): ComponentChildren }) {
  const { fields, change } = useForm();
  const numbers = numbersOf(fields, row);
  const remove = (number: number) =>
    change(withoutRow(fields, row, number), `${sentence(row)} ${number} is removed.`);
  return (
    <>
      {numbers.map((number) => (
        <fieldset key={number} class="part">
          <legend>
            {sentence(row)} {number}
          </legend>
          {children(number)}
          <Problem argument={`${row}${number}`} />
          {numbers.length > 1 && (
            <Button onClick={() => remove(number)}>
              Remove {row} {number}
            </Button>
          )}
        </fieldset>
      ))}
      {numbers.length < MOST_ROWS && (
        <Button onClick={() => change({ [`${row}s`]: String(numbers.length + 1) })}>
          Add a {row}
        </Button>
      )}
    </>
  );
}

function Target({ number }: { number: number }) {
  const force = (part: string) => ({ name: `target${number}-${part}`, longest: LONGEST_FORCE });
  return (
    <>
      <TextField name={`target${number}-name`} label="Name" placeholder={`Target ${number}`} />
      <TextField {...force("defender")} label="Defender" />
      <TextField {...force("attacker")} label="Attacks there in any case" placeholder="nothing" />
      <TextField {...force("scramble")} label="May scramble to defend it" placeholder="nothing" />
    </>
  );
}

function Pool({ number }: { number: number }) {
  const { fields, change } = useForm();
  const targets = numbersOf(fields, "target");
  const misses = missesOf(fields, number);
  const toggle = (target: number) => {
    const missed = targets.filter((each) => misses.includes(each) !== (each === target));
    change({ [`pool${number}-misses`]: missed.join() });
  };
  return (
    <>
      <TextField name={`pool${number}-units`} label="Units" longest={LONGEST_FORCE} />
      <fieldset>
        <legend>They can reach</legend>
        <div class="checks">
          {targets.map((target) => (
            <Tick
              key={target}
              label={nameOf(fields, target)}
              checked={!misses.includes(target)}
              onChange={() => toggle(target)}
            />
          ))}
        </div>
      </fieldset>
    </>
  );
}
