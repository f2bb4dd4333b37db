import { useAnswer } from "../engine/hooks.ts";
import { Card, Form, type FormProps } from "../ui/form.tsx";
import { Answered, Faded, Odds, Verdict } from "../ui/results.tsx";
import { Battlefield } from "./fields.ts";
import { ForcesForm } from "./forces-form.tsx";
import { OptionsForm, OrdersForm } from "./options-form.tsx";
import { Outcomes, RetreatRule, Rounds, Survivors, Swing } from "./results.tsx";

export function AlliesPage({ fields, change }: FormProps) {
  const field = new Battlefield(fields);
  const question = field.question();
  const battle = useAnswer("allies_battle", question);
  const rounds = useAnswer("allies_rounds", battle.answer && question, battle.busy);

  return (
    <Form.Provider value={{ fields, change, refusals: [battle.refusal] }}>
      <div class="page">
        <div class="questions">
          <ForcesForm field={field} />
          <OptionsForm field={field} />
          <OrdersForm field={field} />
        </div>
        <div class="answers">
          <Verdict asked={battle}>
            {({ attacker_wins, defender_wins }) => (
              <Odds
                shares={[
                  { name: "attacker_wins", label: "Attacker wins", chance: attacker_wins },
                  { name: "defender_wins", label: "Defender wins", chance: defender_wins },
                ]}
              />
            )}
          </Verdict>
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
                <Answered asked={rounds} quiet={battle.busy}>
                  {(answer) => <Rounds {...answer} />}
                </Answered>
              </Card>
            </>
          )}
        </div>
      </div>
    </Form.Provider>
  );
}
