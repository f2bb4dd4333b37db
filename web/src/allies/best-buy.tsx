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
import { KindMenu, MOST_LISTED, PieceStepper } from "./counts.tsx";
import { type Unit, unitLabel } from "./editions.ts";
import { settle } from "./fields.ts";
import { BEST_BUY, type Purchase } from "./protocol.ts";
import { campaignOf, questionOf } from "./questions.ts";

const USUAL = { chance: "80%", budget: 30, most: "10" };

/** The battles, with each kind on offer at the place in the order of loss that it would be given. */
function battleWith(field: Battlefield, offered: Unit[]) {
  const { side } = field.shop.part;
  const ones = Object.fromEntries(offered.map(({ name }) => [field[side].key(name), "1"]));
  const stocked = field.with(settle(field.fields, { ...field.fields, ...ones }));
  const order = stocked.order(stocked[side]);
  const question = campaignOf(field);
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
  // A long list starts empty, and the library then offers all that is on sale.
  const isLong = shop.units.length > MOST_LISTED;
  const isUsual = (unit: Unit) => !isLong && !unit.unsold;
  const listed = shop.units.filter((unit) => isUsual(unit) || shop.typed(unit.name));
  const offered = listed.filter(({ name }) => plainCount(shop.typed(name)) !== 0);
  const asked = useRequest(BEST_BUY, {
    ...battleWith(field, offered),
    buyer: shop.part.side,
    units: shop.units.some(({ name }) => shop.typed(name))
      ? Object.fromEntries(offered.map(({ name }) => [name, shop.typed(name)]))
      : undefined,
    most_units: setting("most_units"),
    for_swing: setting("aim") === "swing",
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
          ["swing", "Best swing"],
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
        {listed.map((unit) => (
          <div key={unit.name}>
            <div class="pair">
              <Tick
                label={unitLabel(unit.name)}
                checked={offered.includes(unit)}
                onChange={() =>
                  change({
                    [shop.key(unit.name)]: offered.includes(unit)
                      ? "0"
                      : isUsual(unit)
                        ? ""
                        : USUAL.most,
                  })
                }
              />
              <PieceStepper army={shop} piece={unit.name} steps={() => ({ placeholder: "any" })} />
            </div>
            <Problem argument={`units.${unit.name}`} />
          </div>
        ))}
        {!listed.length && <p class="hint">Whatever is on sale, until you name some kinds.</p>}
        <KindMenu
          owner="What may be bought"
          pieces={shop.units.filter((unit) => !listed.includes(unit)).map(({ name }) => name)}
          onPick={(name) => change({ [shop.key(name)]: USUAL.most })}
        />
        <Problem argument="units" />
      </fieldset>
      {field.sequel && (
        <p class="hint">
          The search looks at all the battles. What is bought is there for the first.
        </p>
      )}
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
