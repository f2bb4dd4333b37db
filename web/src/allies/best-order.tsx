import { useState } from "preact/hooks";
import { useRequest } from "../engine/hooks.ts";
import { useForm } from "../ui/context.ts";
import { Menu } from "../ui/inputs.tsx";
import { Button } from "../ui/layout.tsx";
import { Whole } from "../ui/report.tsx";
import { Requested } from "../ui/status.tsx";
import type { Side } from "./army.ts";
import type { Battlefield } from "./battlefield.ts";
import type { Turn } from "./order.ts";
import { BEST_ORDER } from "./protocol.ts";
import { questionOf } from "./questions.ts";

/** A button that finds a side's best order of loss, and puts it in place. */
export function BestOrder({ field, side }: { field: Battlefield; side: Side }) {
  const { change } = useForm();
  const [goal, setGoal] = useState("win");
  const order = field.order(field[side]);
  // Its present order is no part of the question, so the answer outlasts the change that it makes.
  const question = { ...questionOf(field.with({ [order.key]: "" })), side, goal };
  const textOf = (best: { order: Turn[] }) =>
    order.text(best.order.filter(({ name }) => order.usual.some((turn) => turn.name === name)));
  const isInPlace = (best: { order: Turn[] }) =>
    !order.isWorkedOut && textOf(best) === order.text(order.turns);
  const asked = useRequest(BEST_ORDER, question, (best) => {
    if (!isInPlace(best)) change({ [order.key]: textOf(best) }, `The ${side} has its best order.`);
  });
  return (
    <>
      <div class="pair">
        <Button onClick={asked.ask}>
          Best order<span class="unseen"> for the {side}</span>
        </Button>
        <Menu
          label={`What the ${side}’s order is best for`}
          value={goal}
          onChange={setGoal}
          choices={[
            ["win", "to win"],
            ["swing", "for IPC"],
          ]}
        />
      </div>
      <Requested asked={asked}>
        {(best) =>
          isInPlace(best) && (
            <>
              <Whole report={{ ...best.report, sections: [] }} />
              {field.sequel && <p class="hint">The search looks at the first battle alone.</p>}
            </>
          )
        }
      </Requested>
    </>
  );
}
