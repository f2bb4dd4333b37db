import { useAnswer } from "../engine/hooks.ts";
import { listed } from "../format.ts";
import { type Notice, useForm } from "../ui/context.ts";
import { Card, Page } from "../ui/layout.tsx";
import { Answered, Faded } from "../ui/status.tsx";
import { Verdict } from "../ui/verdict.tsx";
import { Battlefield, GROUPS, SIDES } from "./battlefield.ts";
import { inWords } from "./editions.ts";
import { ForcesForm, GROUP_LABELS } from "./forces-form.tsx";
import { OptionsForm } from "./options-form.tsx";
import { OrdersForm } from "./orders-form.tsx";
import { BATTLE, ROUNDS } from "./protocol.ts";
import { Headline, Outcomes, RetreatRule, Rounds, Survivors, Swing } from "./results.tsx";
import "./allies.css";

/** What makes this battle other than the counts in view suggest. */
function noticesOf(field: Battlefield): (Notice | false)[] {
  const leftOut = GROUPS.flatMap((group) =>
    field.leftOut(group).map((name) => `${inWords(name)} (${GROUP_LABELS[group].toLowerCase()})`),
  );
  const reordered = SIDES.filter((side) => field.isReordered(side));
  return [
    leftOut.length > 0 && { text: `Left out, unable to fight here: ${listed(leftOut)}.` },
    reordered.length > 0 && { text: `Order of loss edited for the ${listed(reordered)}.` },
  ];
}

export function AlliesPage() {
  const field = new Battlefield(useForm().fields);
  const question = field.question();
  const battle = useAnswer(BATTLE, question);
  const rounds = useAnswer(ROUNDS, question, battle);

  return (
    <Page
      asked={[battle]}
      notices={noticesOf(field)}
      form={
        <>
          <ForcesForm field={field} />
          <OptionsForm field={field} />
          <OrdersForm field={field} />
        </>
      }
    >
      <Verdict asked={battle}>{(answer) => <Headline {...answer} />}</Verdict>
      {battle.answer && (
        <>
          <Card title="Outcomes">
            <Faded asked={battle}>{(answer) => <Outcomes {...answer} />}</Faded>
          </Card>
          {battle.answer.retreat_rule.length > 0 && (
            <Card title="When to retreat">
              <Faded asked={battle}>{(answer) => <RetreatRule {...answer} />}</Faded>
            </Card>
          )}
          <Card title="IPC swing">
            <Faded asked={battle}>{(answer) => <Swing {...answer} />}</Faded>
          </Card>
          <Card title="Likeliest survivors">
            <Faded asked={battle}>{(answer) => <Survivors {...answer} />}</Faded>
          </Card>
          <Card title="Round by round">
            <Answered asked={rounds}>{(answer) => <Rounds {...answer} />}</Answered>
          </Card>
        </>
      )}
    </Page>
  );
}
