import { useAnswer } from "../engine/hooks.ts";
import { Card, Form, type FormProps } from "../ui/form.tsx";
import { Answered, Faded, Odds, Verdict } from "../ui/results.tsx";
import { riskQuestions } from "./fields.ts";
import { RiskForm } from "./form.tsx";
import { Ladder, Losses, Needed, PathResult, TargetField } from "./results.tsx";

export function RiskPage({ fields, change }: FormProps) {
  const questions = riskQuestions(fields);
  const battle = useAnswer("risk_odds", questions.battle);
  const losses = useAnswer("risk_losses", battle.answer && questions.battle, battle.busy);
  const path = useAnswer("risk_path", battle.answer && questions.path, battle.busy);
  const needed = useAnswer("risk_needed", battle.answer && questions.needed, battle.busy);
  const refusals = [battle.refusal, path.refusal, needed.refusal];

  return (
    <Form.Provider value={{ fields, change, refusals }}>
      <div class="page">
        <div class="questions">
          <RiskForm />
        </div>
        <div class="answers">
          <Verdict asked={battle}>
            {({ win_chance, balanced }) => (
              <Odds
                certain={balanced}
                shares={[
                  { name: "win_chance", label: "Attacker wins", chance: win_chance },
                  { name: "loss_chance", label: "Defender holds", chance: 1 - win_chance },
                ]}
              />
            )}
          </Verdict>
          {battle.answer && (
            <>
              {questions.path && (
                <Card
                  title={
                    fields.stop_until ? "The whole path, with no attack limit" : "The whole path"
                  }
                >
                  <Answered asked={path}>{(answer) => <PathResult {...answer} />}</Answered>
                </Card>
              )}
              <Card title="Losses">
                <Answered asked={losses}>{(answer) => <Losses {...answer} />}</Answered>
              </Card>
            </>
          )}
          <Card title="Troops needed">
            <p class="hint">
              The fewest attackers for {questions.path ? "the first" : "this"} territory,{" "}
              {fields.stack ? "including" : "leaving out"} the troop that stays behind.
            </p>
            <Faded asked={battle}>{({ ladder }) => <Ladder ladder={ladder} />}</Faded>
            <TargetField forPath={questions.path !== null} />
            <Answered asked={needed} quiet={needed.refusal !== null}>
              {(answer) => <Needed {...answer} />}
            </Answered>
          </Card>
        </div>
      </div>
    </Form.Provider>
  );
}
