// The searches, which wait for a button: the best order of loss and the best buy.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Asked, useRequest } from "../engine/hooks.ts";
import { number } from "../format.ts";
import { plainCount } from "../state/game.ts";
import { Form, useForm, useUndoable } from "../ui/context.ts";
import { CountField, Segmented, TextField } from "../ui/form.tsx";
import { Menu, Problem } from "../ui/inputs.tsx";
import { Button } from "../ui/layout.tsx";
import { Chance, Table, Value } from "../ui/results.tsx";
import { Answered, Starting, Status } from "../ui/status.tsx";
import type { Side } from "./army.ts";
import type { Battlefield } from "./battlefield.ts";
import { PieceStepper } from "./counts.tsx";
import { forceInWords, unitLabel } from "./editions.ts";
import { BEST_BUY, BEST_ORDER, type Purchase } from "./protocol.ts";
import { questionOf } from "./questions.ts";

const USUAL = { chance: "80%", budget: 30 };

/** Lets a question that only this part of the page asks mark its fields. */
export function Marked(props: { asked: Asked<unknown>; children: ComponentChildren }) {
  const value = { ...useForm(), problems: props.asked.refusal?.problems ?? [] };
  return <Form.Provider value={value}>{props.children}</Form.Provider>;
}

export function BestOrder({ field, side }: { field: Battlefield; side: Side }) {
  const changeUndoably = useUndoable();
  const [goal, setGoal] = useState("win");
  const order = field.order(field[side]);
  const asked = useRequest(BEST_ORDER, { ...questionOf(field), side, goal }, (best) => {
    const turns = best.order.filter((name) => order.usual.some((turn) => turn.name === name));
    const alone = field.sequel ? " It looks at the first battle alone." : "";
    changeUndoably(
      { [order.key]: order.text(turns.map((name) => ({ name }))) },
      `${best.headline} ${best.method}${alone}`,
    );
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
            ["win", "for the chance"],
            ["swing", "for the IPC"],
          ]}
        />
      </div>
      {asked.busy && <Starting />}
      <Status asked={asked} />
    </>
  );
}

export function BestBuy({ field }: { field: Battlefield }) {
  const { change } = useForm();
  const { shop, fields } = field;
  const setting = (name: string) => fields[shop.own(name)]?.trim() ?? "";
  const offered = shop.units.filter(({ name }) => plainCount(shop.typed(name)) !== 0);
  const asked = useRequest(BEST_BUY, {
    ...questionOf(field),
    buyer: shop.part.side,
    units: Object.fromEntries(offered.map(({ name }) => [name, shop.typed(name)])),
    most_units: setting("most_units"),
    ...(setting("aim")
      ? { budget: setting("budget") || String(USUAL.budget) }
      : { chance: setting("chance") || USUAL.chance }),
  });
  const named = (name: string) => ({ name: shop.own(name), argument: name });
  return (
    <Marked asked={asked}>
      <Segmented
        name={field.attacker.own("buys")}
        label="Who buys"
        choices={[
          ["", "The defender"],
          ["1", "The attacker"],
        ]}
      />
      <Segmented
        name={shop.own("aim")}
        label="What for"
        choices={[
          ["", "The cheapest way to a chance"],
          ["budget", "The best use of a budget"],
        ]}
      />
      <div class="pair">
        {setting("aim") ? (
          <CountField {...named("budget")} label="Budget, in IPC" blank={USUAL.budget} />
        ) : (
          <TextField
            {...named("chance")}
            label="Chance to reach"
            placeholder={USUAL.chance}
            keyboard="decimal"
          />
        )}
        <CountField {...named("most_units")} label="Most units in all" placeholder="any" />
      </div>
      <fieldset class="shop">
        <legend>What may be bought, and the most of each</legend>
        {shop.units.map((unit) => (
          <div key={unit.name}>
            <div class="pair">
              <label class="check">
                <input
                  type="checkbox"
                  checked={offered.includes(unit)}
                  onChange={() =>
                    change({ [shop.key(unit.name)]: offered.includes(unit) ? "0" : "" })
                  }
                />
                {unitLabel(unit.name)}
              </label>
              <PieceStepper army={shop} piece={unit.name} steps={() => ({ placeholder: "any" })} />
            </div>
            <Problem argument={`units.${unit.name}`} />
          </div>
        ))}
        <Problem argument="units" />
      </fieldset>
      {field.sequel && <p class="hint">The search looks at the first battle alone.</p>}
      <Button onClick={asked.ask}>Find the best buy</Button>
      {asked.busy && <Starting />}
      <Answered asked={asked}>{(best) => <Bought field={field} best={best} />}</Answered>
    </Marked>
  );
}

function Bought({ field, best }: { field: Battlefield; best: Purchase }) {
  const changeUndoably = useUndoable();
  const army = field[field.shop.part.side];
  const bought = Object.entries(best.units);
  const add = () =>
    changeUndoably(
      Object.fromEntries(
        bought.map(([name, n]) => [army.key(name), `${(best.before[name] ?? 0) + n}`]),
      ),
      `The ${army.part.side} has ${forceInWords(best.units)} more.`,
    );
  return (
    <>
      <p role="status">
        <b>{best.headline}</b>
      </p>
      {bought.length > 0 && <Button onClick={add}>Add them to the {army.part.side}</Button>}
      <Table
        caption="The best buy at each price"
        headings={["IPC", "The best buy at that price", best.aim]}
        words={2}
        most={6}
        rows={[...best.ladder]
          .reverse()
          .map(({ cost, units, chance }) => [
            <Value key="cost" name={`cost_${cost}`} value={cost} text={number(cost)} />,
            forceInWords(units),
            <Chance key="chance" name={`buy_${cost}`} value={chance} certain={false} />,
          ])}
      />
      <p class="hint">{best.method}</p>
    </>
  );
}
