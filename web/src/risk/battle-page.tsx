import { useState } from "preact/hooks";
import { useGridChance } from "../engine/grids.ts";
import { type Asked, useAnswer } from "../engine/hooks.ts";
import { plainCount } from "../state/game.ts";
import { useForm } from "../ui/context.ts";
import { TextField } from "../ui/form.tsx";
import { Card, Fold, Page } from "../ui/layout.tsx";
import { Cards, Parts, Whole } from "../ui/report.tsx";
import { Answered, Faded, Status } from "../ui/status.tsx";
import { Verdict } from "../ui/verdict.tsx";
import { plainBattle, targetOf } from "./fields.ts";
import { BattleForm, PathForm } from "./form.tsx";
import { ADVICE, type Attack, DEFENCE, HINT, LOSSES, NEEDED, ODDS, RETREAT } from "./protocol.ts";
import { InTurn, Ladder, LookedUp, Needed } from "./results.tsx";

const isSet = (count: string) => count.trim() !== "" && plainCount(count) !== 0;

export function BattlePage() {
  const { fields } = useForm();
  const { attackers = "", retreat_at = "", chance, stack, balanced } = fields;
  const target = targetOf(fields);
  const attack = { ...target, attackers };
  const count = target.territories.length + 1;
  const retreats = isSet(retreat_at);
  const toTheEnd = useAnswer(ODDS, retreats ? null : attack);
  const lossesToTheEnd = useAnswer(LOSSES, attack, toTheEnd);
  const retreat = useAnswer(RETREAT, retreats ? { ...attack, retreat_at } : null);
  const [odds, losses] = retreats ? [retreat, retreat] : [toTheEnd, lossesToTheEnd];
  // These would go on to build the very table that the player has just cancelled.
  const ladder = useAnswer(NEEDED, odds.paused ? null : target);
  const needed = useAnswer(NEEDED, chance && !odds.paused ? { ...target, chance } : null);
  const hint = useAnswer(HINT, balanced && count === 1 ? attack : null, odds);
  const lookedUp = useGridChance(plainBattle(fields), odds.answer !== null);

  const first = count > 1 ? " in the first battle" : "";
  const isLimited = isSet(target.stop_until);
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
        meanwhile={lookedUp !== null && <LookedUp chance={lookedUp} certain={!!balanced} />}
      >
        {(report) => (
          <>
            <Parts parts={report.headline} />
            <InTurn report={report} />
            {!!hint.answer?.headline.length && (
              <Faded asked={hint}>{({ headline }) => <Parts parts={headline} />}</Faded>
            )}
          </>
        )}
      </Verdict>
      {balanced && (
        <Fold card title={`Blitz or roll${first}?`}>
          <Decision kind={ADVICE} attack={attack} after={odds} />
        </Fold>
      )}
      <Status asked={hint} refusals={false} />
      {!retreats && <Cards asked={odds} sections={odds.answer?.sections ?? []} />}
      {!retreats && <Status asked={losses} />}
      <Cards
        asked={losses}
        sections={(losses.answer?.sections ?? []).map((s) => ({ ...s, title: s.title + first }))}
      />
      {losses.answer && (
        <p class="hint">
          Dice{first}: {losses.answer.given.Dice}.
        </p>
      )}
      <Card title="Troops needed">
        <p class="hint">
          The fewest attackers for each chance of taking{" "}
          {count > 1 ? `all ${count} territories` : "this territory"}, {besides}
          {retreats && ", if you fight to the end and do not retreat"}.
        </p>
        <Answered asked={ladder} refusals={false}>
          {(report) => <Ladder report={report} />}
        </Answered>
        <TextField
          name="chance"
          label={count > 1 ? "Target chance for the whole path" : "Another target chance"}
          placeholder="such as 75%"
          keyboard="decimal"
        />
        <Answered asked={needed} refusals={false}>
          {(report) => <Needed report={report} />}
        </Answered>
      </Card>
      {!balanced && (
        <Fold card title={`Best defence${first}`}>
          <p class="hint">
            For editions in which the defender sees the attack roll, and then chooses how many dice
            to throw. The attacker fights to the end.
          </p>
          <Decision kind={DEFENCE} attack={attack} after={odds} />
        </Fold>
      )}
    </Page>
  );
}

/** It waits in a fold, and then for the headline, which says what is wrong with the form. */
function Decision(props: { kind: typeof ADVICE; attack: Attack; after: Asked<unknown> }) {
  const [full, setFull] = useState(false);
  return (
    <Answered asked={useAnswer(props.kind, { ...props.attack, full }, props.after)}>
      {(report) => <Whole report={report} onFull={() => setFull(true)} />}
    </Answered>
  );
}
