import { useGridChance } from "../engine/grids.ts";
import { useAnswer } from "../engine/hooks.ts";
import { plainCount } from "../state/game.ts";
import { useForm } from "../ui/context.ts";
import { TextField } from "../ui/form.tsx";
import { Card, Page } from "../ui/layout.tsx";
import { Answered, Faded } from "../ui/status.tsx";
import { Verdict } from "../ui/verdict.tsx";
import { plainBattle, targetOf } from "./fields.ts";
import { BattleForm, PathForm } from "./form.tsx";
import { LADDER, LOSSES, NEEDED, ODDS } from "./protocol.ts";
import { Headline, LadderResult, LossesResult, NeededResult, PathResult } from "./results.tsx";
import "./risk.css";

export function RiskPage() {
  const { fields } = useForm();
  const { attackers = "", chance, stack, balanced } = fields;
  const target = targetOf(fields);
  const odds = useAnswer(ODDS, { ...target, attackers });
  const losses = useAnswer(LOSSES, { ...target, attackers }, odds);
  const ladder = useAnswer(LADDER, target);
  const needed = useAnswer(NEEDED, chance ? { ...target, chance } : null);
  const lookedUp = useGridChance(plainBattle(fields));

  const count = target.territories.length + 1;
  const isLimited = target.stop_until.trim() !== "" && plainCount(target.stop_until) !== 0;
  const besides = isLimited
    ? `including the ${target.stop_until} that the attack limit holds back`
    : `${stack ? "including" : "leaving out"} the troop that stays behind`;

  return (
    <Page
      asked={[odds, ladder, needed]}
      form={
        <>
          <BattleForm />
          <PathForm odds={odds} />
        </>
      }
    >
      <Verdict
        asked={odds}
        meanwhile={
          lookedUp !== null && <Headline win_chance={lookedUp} certain={!!balanced} path={null} />
        }
      >
        {(answer) => <Headline {...answer} />}
      </Verdict>
      {odds.answer?.path && (
        <Card title="The whole path">
          <Faded asked={odds}>{({ path }) => path && <PathResult {...path} />}</Faded>
          {isLimited && (
            <p class="hint">
              The attack limit holds in every battle. The troops that it holds back are not among
              those arriving.
            </p>
          )}
        </Card>
      )}
      {odds.answer && (
        <Card title={count > 1 ? "Losses in the first battle" : "Losses"}>
          <Answered asked={losses}>{(answer) => <LossesResult {...answer} />}</Answered>
        </Card>
      )}
      <Card title="Troops needed">
        <p class="hint">
          The fewest attackers for each chance of taking{" "}
          {count > 1 ? `all ${count} territories` : "this territory"}, {besides}.
        </p>
        <Answered asked={ladder} refusals={false}>
          {(answer) => <LadderResult {...answer} />}
        </Answered>
        <TextField
          name="chance"
          label={count > 1 ? "Target chance for the whole path" : "Another target chance"}
          placeholder="such as 75%"
          keyboard="decimal"
        />
        <Answered asked={needed} refusals={false}>
          {(answer) => <NeededResult {...answer} />}
        </Answered>
      </Card>
    </Page>
  );
}
