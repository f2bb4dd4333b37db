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
import { plainBattle, readOthers, targetOf } from "./fields.ts";
import { BattleForm, PathForm } from "./form.tsx";
import {
  ADVICE,
  type Attack,
  COMBINED,
  DEFENCE,
  HINT,
  HOLD,
  LOSSES,
  NEEDED,
  NEEDED_BESIDE,
  ODDS,
  RETREAT,
} from "./protocol.ts";
import { InTurn, Ladder, LookedUp, Needed } from "./results.tsx";

/** A count of 0 is as good as none. */
const ifSet = (count = "") => (plainCount(count) === 0 ? "" : count.trim());

export function BattlePage() {
  const { fields } = useForm();
  const { attackers = "", chance, stack, balanced } = fields;
  const [retreat_at, counter] = [ifSet(fields.retreat_at), ifSet(fields.counter)];
  const others = readOthers(fields.others);
  const target = targetOf(fields);
  const attack = { ...target, attackers };
  const stacks = { ...attack, others, counter, retreat_at };
  const count = target.territories.length + 1;
  const isAlone = others.length === 0;
  const isPlain = isAlone && !retreat_at;
  const toTheEnd = useAnswer(ODDS, isPlain ? attack : null);
  const lossesToTheEnd = useAnswer(LOSSES, attack, toTheEnd);
  const whole = useAnswer(isAlone ? RETREAT : COMBINED, isPlain ? null : stacks);
  const [odds, losses] = isPlain ? [toTheEnd, lossesToTheEnd] : [whole, whole];
  const hold = useAnswer(HOLD, isAlone && counter ? stacks : null, odds);
  // These would go on to build the very table that the player has just cancelled.
  const [needs, goal] = [isAlone ? NEEDED : NEEDED_BESIDE, { ...target, others }];
  const ladder = useAnswer(needs, odds.paused ? null : goal);
  const needed = useAnswer(needs, chance && !odds.paused ? { ...goal, chance } : null);
  const hint = useAnswer(HINT, balanced && isAlone ? attack : null, odds, count > 1);
  const lookedUp = useGridChance(plainBattle(fields), odds.answer !== null);

  const first = count > 1 ? " in the first battle" : "";
  const isLimited = !!ifSet(target.stop_until);
  const besides = isLimited
    ? `including the ${target.stop_until} that the attack limit holds back`
    : `${stack ? "including" : "leaving out"} the troop that stays behind`;

  return (
    <Page
      asked={[odds, hold, ladder, needed]}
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
            {isAlone && <InTurn report={report} />}
            <Answered asked={hold}>{({ headline }) => <Parts parts={headline} />}</Answered>
            {!!hint.answer?.headline.length && (
              <Faded asked={hint}>{({ headline }) => <Parts parts={headline} />}</Faded>
            )}
          </>
        )}
      </Verdict>
      {balanced && isAlone && (
        <Fold card title="Blitz or roll?">
          <Decision kind={ADVICE} attack={attack} after={odds} />
        </Fold>
      )}
      <Status asked={hint} refusals={false} />
      {isPlain && <Cards asked={odds} sections={odds.answer?.sections ?? []} />}
      {isPlain && <Status asked={losses} />}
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
          The fewest attackers {!isAlone && "in the first stack "}for each chance of taking{" "}
          {count > 1 ? `all ${count} territories` : "this territory"}, {besides}
          {retreat_at && ", if you fight to the end and do not retreat"}.
          {!isAlone && " With 0, the other stacks are enough."}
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
      {!balanced && isAlone && (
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
