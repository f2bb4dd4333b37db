import { useGridChance } from "../engine/grids.ts";
import { useAnswer } from "../engine/hooks.ts";
import { plainCount } from "../state/game.ts";
import { useForm } from "../ui/context.ts";
import { TextField } from "../ui/form.tsx";
import { Card, Fold, Page } from "../ui/layout.tsx";
import { Answered, Faded, Status } from "../ui/status.tsx";
import { Verdict } from "../ui/verdict.tsx";
import { BestDefence, BlitzOrRoll } from "./decisions.tsx";
import { plainBattle, targetOf } from "./fields.ts";
import { BattleForm, PathForm } from "./form.tsx";
import { HINT, LADDER, LOSSES, NEEDED, ODDS, RETREAT } from "./protocol.ts";
import { Headline, LadderResult, LossesResult, NeededResult, PathResult } from "./results.tsx";

export function BattlePage() {
  const { fields } = useForm();
  const { attackers = "", retreat_at = "", chance, stack, balanced } = fields;
  const target = targetOf(fields);
  const attack = { ...target, attackers };
  const count = target.territories.length + 1;
  const retreats = retreat_at.trim() !== "";
  const toTheEnd = useAnswer(ODDS, retreats ? null : attack);
  const lossesToTheEnd = useAnswer(LOSSES, attack, toTheEnd);
  const retreat = useAnswer(RETREAT, retreats ? { ...attack, retreat_at } : null);
  const [odds, losses] = retreats ? [retreat, retreat] : [toTheEnd, lossesToTheEnd];
  // These would go on to build the very table that the player has just cancelled.
  const ladder = useAnswer(LADDER, odds.paused ? null : target);
  const needed = useAnswer(NEEDED, chance && !odds.paused ? { ...target, chance } : null);
  const hint = useAnswer(HINT, balanced && count === 1 ? attack : null, odds);
  const lookedUp = useGridChance(plainBattle(fields));

  const first = count > 1 ? " in the first battle" : "";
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
        {(answer) => (
          <>
            <Headline {...answer} retreats={retreats} />
            {hint.answer?.hint && (
              <Faded asked={hint}>{({ hint }) => <p class="roll-first">{hint}</p>}</Faded>
            )}
          </>
        )}
      </Verdict>
      {balanced && (
        <Fold card title={`Blitz or roll${first}?`}>
          <BlitzOrRoll attack={attack} after={odds} />
        </Fold>
      )}
      <Status asked={hint} refusals={false} />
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
        <Card title={`Losses${first}`}>
          {!retreats && <Status asked={losses} />}
          <Faded asked={losses}>{(answer) => <LossesResult {...answer} />}</Faded>
        </Card>
      )}
      <Card title="Troops needed">
        <p class="hint">
          The fewest attackers for each chance of taking{" "}
          {count > 1 ? `all ${count} territories` : "this territory"}, {besides}
          {retreats && ", if you fight to the end and do not retreat"}.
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
      {!balanced && (
        <Fold card title={`Best defence${first}`}>
          <BestDefence attack={attack} after={odds} />
        </Fold>
      )}
    </Page>
  );
}
