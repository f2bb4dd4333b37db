// Where to place defenders, against the enemy's best attack.

import { useAnswer } from "../engine/hooks.ts";
import { useForm } from "../ui/context.ts";
import { CountField, Segmented } from "../ui/form.tsx";
import { Card, Fold, Page } from "../ui/layout.tsx";
import { Cards, Parts } from "../ui/report.tsx";
import { Verdict } from "../ui/verdict.tsx";
import type { Sides } from "./conquest/board.ts";
import { TappedBoard } from "./conquest/editor.tsx";
import { GARRISON } from "./conquest/protocol.ts";
import { DiceFields } from "./dice-form.tsx";
import { ATTACKERS_MODIFIERS, hasOtherDice, positionOf } from "./fields.ts";

/** The board is that of the enemy's conquest, so the player's territories are its targets. */
const DEFENDING: Sides = {
  labels: { target: "Mine", stack: "Enemy" },
  hint: "Tap the territories to hold and the enemy’s stacks, and key in the troops of each.",
  roleAfter: (board) => board.at(-1)?.role ?? "target",
};

export function DefencePage() {
  const { fields } = useForm();
  const { lose = "", enemy_place = "" } = fields;
  const position = positionOf(fields);
  const asked = useAnswer(GARRISON, { ...position, lose, enemy_place });
  const { placement = {}, report } = asked.answer ?? {};
  return (
    <Page
      asked={[asked]}
      form={
        <>
          <Card title="The board">
            <TappedBoard sides={DEFENDING} arrows={[]} placement={asked.busy ? {} : placement} />
            <div class="pair">
              <CountField name="place" label="Troops to place" blank={0} />
              <CountField name="enemy_place" label="The enemy adds" blank={0} />
            </div>
            <Segmented
              name="lose"
              label="What you must keep"
              choices={[
                ["", "All, as for a bonus"],
                ["all", "Any one, to survive"],
              ]}
            />
          </Card>
          <Fold card title="The dice" inUse={hasOtherDice(position)}>
            <DiceFields modifiers={ATTACKERS_MODIFIERS} />
          </Fold>
        </>
      }
    >
      <Verdict asked={asked}>
        {({ report }) => <Parts parts={report.headline.filter(({ kind }) => kind === "Odds")} />}
      </Verdict>
      <Cards asked={asked} sections={report?.sections ?? []} />
    </Page>
  );
}
