import { useState } from "preact/hooks";
import { type Asked, useRequest } from "../engine/hooks.ts";
import { Menu } from "../ui/inputs.tsx";
import { Button, Card } from "../ui/layout.tsx";
import { Cards, Parts, type Report } from "../ui/report.tsx";
import { Requested } from "../ui/status.tsx";
import type { Question, WAVES } from "./protocol.ts";

/** The cards about one battle, which is chosen from the several that a report may have. */
export function OneBattle({ asked }: { asked: Asked<Report> }) {
  const [chosen, choose] = useState("");
  const sections = asked.answer?.sections.filter(({ battle }) => battle) ?? [];
  const battles = [...new Set(sections.map(({ battle }) => battle))];
  const shown = battles.find((battle) => battle === chosen) ?? battles[0];
  if (!shown) return null;
  const own = sections.filter(({ battle }) => battle === shown);
  return (
    <>
      <Menu
        label="The battle to show in detail"
        value={shown}
        onChange={choose}
        choices={battles.map((battle) => [battle, `In detail: ${battle.toLowerCase()}`])}
      />
      <div class={own[0]?.is_reply ? "one-battle reply" : "one-battle"}>
        <Cards asked={asked} sections={own} />
      </div>
    </>
  );
}

export function SlowChart({ kind, question }: { kind: typeof WAVES; question: Question }) {
  const asked = useRequest(kind, { ...question, chart: true });
  const charts = ({ sections }: Report) =>
    sections.flatMap(({ parts }) => parts.filter(({ kind }) => kind === "Histogram"));
  return (
    <Card title="Chart of the swing">
      {!asked.answer && <Button onClick={asked.ask}>Work out the chart</Button>}
      <Requested asked={asked}>
        {(report) => <Parts parts={charts(report)} title="IPC swing" />}
      </Requested>
    </Card>
  );
}
