// The best units to add to one side. The search waits for its button.

import { useRequest } from "../engine/hooks.ts";
import { type Fields, plainCount } from "../state/game.ts";
import { useForm } from "../ui/context.ts";
import { CountField, Segmented, TextField } from "../ui/form.tsx";
import { Problem } from "../ui/inputs.tsx";
import { Button } from "../ui/layout.tsx";
import { Whole } from "../ui/report.tsx";
import { Requested } from "../ui/status.tsx";
import type { Battlefield } from "./battlefield.ts";
import { Marked, Tick } from "./controls.tsx";
import { PieceStepper } from "./counts.tsx";
import { type Unit, unitLabel } from "./editions.ts";
import { settle } from "./fields.ts";
import { BEST_BUY, type Purchase } from "./protocol.ts";
import { questionOf } from "./questions.ts";

const USUAL = { chance: "80%", budget: 30 };

/** The battle, with each kind on offer at the place in the order of loss that it would be given. */
function battleWith(field: Battlefield, offered: Unit[]) {
  const { side } = field.shop.part;
  const ones = Object.fromEntries(offered.map(({ name }) => [field[side].key(name), "1"]));
  const stocked = field.with(settle(field.fields, { ...field.fields, ...ones }));
  const order = stocked.order(stocked[side]);
  const question = questionOf(field);
  const ordered = order.isEdited && { [`${side}_order`]: order.entries() };
  return { ...question, options: { ...question.options, ...ordered } };
}

/** The changes that give the buyer its purchase. In a landing, what is bought comes overland. */
function withPurchase(field: Battlefield, { units, force, play }: Purchase): Fields {
  const army = field[field.shop.part.side];
  const isLanding = army === field.attacker && !!questionOf(field).landed;
  const changes = army.units
    .filter(({ name }) => Object.hasOwn(units, name))
    .flatMap(({ name, domain }) => {
      const bySea = army.has(name) ? field.bySea(name) || army.typed(name) : "0";
      const kept = isLanding && domain === "land" ? [[field.landed.key(name), bySea]] : [];
      return [[army.key(name), String(force[name])], ...kept];
    });
  return { ...Object.fromEntries(changes), ...play };
}

export function BestBuy({ field }: { field: Battlefield }) {
  const { change } = useForm();
  const { shop, fields } = field;
  const setting = (name: string) => fields[shop.own(name)]?.trim() ?? "";
  const offered = shop.units.filter(({ name }) => plainCount(shop.typed(name)) !== 0);
  const asked = useRequest(BEST_BUY, {
    ...battleWith(field, offered),
    buyer: shop.part.side,
    units: shop.units.some(({ name }) => shop.typed(name))
      ? Object.fromEntries(offered.map(({ name }) => [name, shop.typed(name)]))
      : undefined,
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
        label="Aim"
        choices={[
          ["", "Reach a chance"],
          ["budget", "Spend a budget"],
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
              <Tick
                label={unitLabel(unit.name)}
                checked={offered.includes(unit)}
                onChange={() =>
                  change({ [shop.key(unit.name)]: offered.includes(unit) ? "0" : "" })
                }
              />
              <PieceStepper army={shop} piece={unit.name} steps={() => ({ placeholder: "any" })} />
            </div>
            <Problem argument={`units.${unit.name}`} />
          </div>
        ))}
        <Problem argument="units" />
      </fieldset>
      {field.sequel && <p class="hint">The search looks at the first battle alone.</p>}
      <Button onClick={asked.ask}>Find the best buy</Button>
      <Requested asked={asked}>{(best) => <Bought field={field} best={best} />}</Requested>
    </Marked>
  );
}

function Bought({ field, best }: { field: Battlefield; best: Purchase }) {
  const { change } = useForm();
  const { side } = field.shop.part;
  const play = best.play.best_losses ? " The odds are now for best losses, as the buy’s were." : "";
  const add = () =>
    change(withPurchase(field, best), `Added to the ${side}: ${best.words}.${play}`);
  return (
    <Whole report={best.report}>
      {Object.keys(best.units).length > 0 && <Button onClick={add}>Add them to the {side}</Button>}
    </Whole>
  );
}
