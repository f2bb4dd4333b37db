import { useState } from "preact/hooks";
import { useRequest } from "../engine/hooks.ts";
import { useUndoable } from "../ui/context.ts";
import { Menu } from "../ui/inputs.tsx";
import { Button } from "../ui/layout.tsx";
import { Whole } from "../ui/report.tsx";
import { Answered, Starting } from "../ui/status.tsx";
import type { Side } from "./army.ts";
import type { Battlefield } from "./battlefield.ts";
import { BEST_ORDER } from "./protocol.ts";
import { questionOf } from "./questions.ts";

/** A button that finds a side's best order of loss, and puts it in place. */
export function BestOrder({ field, side }: { field: Battlefield; side: Side }) {
  const changeUndoably = useUndoable();
  const [goal, setGoal] = useState("win");
  const order = field.order(field[side]);
  // Its present order is no part of the question, so the answer outlasts the change that it makes.
  const question = { ...questionOf(field.with({ [order.key]: "" })), side, goal };
  const asked = useRequest(BEST_ORDER, question, (best) => {
    const kinds = best.order.filter((name) => order.usual.some((turn) => turn.name === name));
    const turns = kinds.map((name) => ({ name }));
    if (order.text(turns) === order.text(order.turns)) return;
    changeUndoably({ [order.key]: order.text(turns) }, `The ${side} has its best order.`);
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
      {asked.busy && <Starting />}
      <Answered asked={asked}>
        {({ report }) => (
          <>
            <Whole report={{ ...report, sections: [] }} />
            {field.sequel && <p class="hint">The search looks at the first battle alone.</p>}
          </>
        )}
      </Answered>
    </>
  );
}
