import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Asked, useRequest } from "../engine/hooks.ts";
import type { Bin } from "../engine/protocol.ts";
import { number, sentence, signed } from "../format.ts";
import { Menu } from "../ui/inputs.tsx";
import { Button, Card } from "../ui/layout.tsx";
import { Answered, Faded } from "../ui/status.tsx";
import { unitLabel } from "./editions.ts";
import { RetreatRule, Survivors } from "./force-lists.tsx";
import { Histogram } from "./old/chart.tsx";
import { Chance, Facts, Table, Value } from "./old/results.tsx";
import type { Share } from "./old/verdict.tsx";
import { type Battle, type Losses, type Odds, type Question, SWING } from "./protocol.ts";

/** The cards about one battle, chosen from those of the question. `children` are about them all. */
export function Battles({ asked, children }: { asked: Asked<Odds>; children: ComponentChildren }) {
  const [chosen, choose] = useState("");
  const battles = asked.answer?.battles ?? [];
  const battle = battles.find(({ name }) => name === chosen) ?? battles[0];
  if (!battle) return children;
  const isAlone = !battle.name;
  const card = (title: string, content: ComponentChildren) => (
    <Card key={title} title={isAlone ? title : `${battle.title}: ${title.toLowerCase()}`}>
      <Faded asked={asked}>{() => content}</Faded>
    </Card>
  );
  return (
    <>
      {!isAlone && children}
      {!isAlone && (
        <Card title="Battle by battle">
          <Faded asked={asked}>{(answer) => <Stages {...answer} />}</Faded>
          <Menu
            label="The battle to show in detail"
            value={battle.name}
            onChange={choose}
            choices={battles.map(({ name, title }) => [name, `In detail: ${title.toLowerCase()}`])}
          />
          {battle.name === "counter_" && (
            <p class="hint">In this battle the enemy is the attacker.</p>
          )}
        </Card>
      )}
      {card("Outcomes", <Chances heading="Ending" chances={battle.endings} before={battle.name} />)}
      {battle.retreat && card("When to retreat", <RetreatRule {...battle.retreat} />)}
      {isAlone && children}
      {card("Unit by unit", <Fates {...battle} />)}
      {card("Likeliest survivors", <Survivors {...battle} />)}
    </>
  );
}

function Stages({ battles, cargo }: Odds) {
  return (
    <>
      {cargo && (
        <Facts
          facts={[
            ["Some cargo lands", <Chance key="lands" name="lands" value={cargo.lands} />],
            ["Cargo sunk, in IPC", mean("cargo_ipc_lost", cargo.ipc_lost)],
          ]}
        />
      )}
      <Table
        caption="Battle by battle"
        headings={["Battle", "Is fought", "Then succeeds"]}
        rows={battles.map(({ name, title, fought, won }) => [
          title,
          <Chance key="fought" name={`${name}fought`} value={fought} />,
          <Chance key="won" name={`${name}won`} value={won} />,
        ])}
      />
    </>
  );
}

export function Chances(props: { heading: string; chances: Share[]; before?: string }) {
  const { heading, chances, before = "" } = props;
  const rows = chances.map(({ name, label, chance }) => [
    label,
    <Chance key={name} name={before + name} value={chance} />,
  ]);
  return <Table caption={heading} headings={[heading, "Chance"]} rows={rows} />;
}

export const mean = (name: string, value: number, text = number(value, 1)) => (
  <Value name={name} value={value} text={text} />
);

export function Swing(props: Losses & { question?: Question; axis?: string }) {
  const { attacker_ipc_lost, defender_ipc_lost, ipc_swing, swing_bins, question } = props;
  return (
    <>
      <Facts
        facts={[
          ["Mean swing", mean("ipc_swing", ipc_swing, signed(ipc_swing))],
          ["Attacker loses", mean("attacker_ipc_lost", attacker_ipc_lost)],
          ["Defender loses", mean("defender_ipc_lost", defender_ipc_lost)],
        ]}
      />
      <p class="hint">Losses are in IPC (industrial production credits), what the units cost.</p>
      {swing_bins && <SwingChart bins={swing_bins} axis={props.axis} />}
      {!swing_bins && question && <SlowSwing question={question} />}
    </>
  );
}

function SwingChart(props: { bins: Bin[]; axis?: string }) {
  const { bins, axis = "Defender’s loss less the attacker’s" } = props;
  return <Histogram title="IPC swing" {...{ axis, bins }} colour="sign" />;
}

function SlowSwing({ question }: { question: Question }) {
  const asked = useRequest(SWING, question);
  return (
    <>
      {!asked.answer && <Button onClick={asked.ask}>Work out the chart</Button>}
      <Answered asked={asked}>{({ bins }) => <SwingChart bins={bins} />}</Answered>
    </>
  );
}

function Fates({ name: before, units }: Battle) {
  return (
    <>
      {Object.entries(units).map(([side, fates]) => (
        <Table
          key={side}
          caption={`The ${side}’s units`}
          headings={[sentence(side), "Left, on average", "All lost"]}
          rows={fates.map(({ name, survivors, wiped_out }) => [
            unitLabel(name),
            mean(`${before}${side}_survivors_${name}`, survivors),
            <Chance key={name} name={`${before}${side}_wiped_out_${name}`} value={wiped_out} />,
          ])}
        />
      ))}
    </>
  );
}
