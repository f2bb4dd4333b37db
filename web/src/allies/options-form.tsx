import { useLayoutEffect, useRef } from "preact/hooks";
import { sentence } from "../format.ts";
import { Card, Check, CountField, Problem, Select, useField } from "../ui/form.tsx";
import { inWords, pieces, unitLabel } from "./editions.ts";
import { type Battlefield, LOW_LUCK, RETREATS, SIDES, type Side } from "./fields.ts";
import { PieceStepper } from "./forces-form.tsx";

export function OptionsForm({ field }: { field: Battlefield }) {
  const { retreat } = field.fields;
  const hasGuns = field.units("defender").some((unit) => unit.anti_air);
  return (
    <Card title="Options">
      <div class="pair">
        <Select name="retreat" label="Retreat" choices={RETREATS} />
        <Select name="low_luck" label="Low Luck" choices={LOW_LUCK} />
      </div>
      <Problem argument="best_retreat" />
      {retreat === "rounds" && <CountField name="rounds" label="Rounds to fight" placeholder="1" />}
      {retreat === "retreat_at" && (
        <CountField
          name="retreat_at"
          label="Retreat with this many units or fewer"
          placeholder="1"
        />
      )}
      {retreat === "best_retreat" && !field.sea && (
        <CountField name="territory_value" label="A capture is worth, in IPC" placeholder="0" />
      )}
      {field.sea ? (
        <div>
          <Check name="attacker_submerge" label="Attacking submarines submerge" />
          <Check name="defender_submerge" label="Defending submarines submerge" />
        </div>
      ) : (
        <div>
          <Check name="keep_land_unit" label="Keep a land unit to capture" />
          {hasGuns && <Check name="lone_aa_fires" label="AA guns fire when they stand alone" />}
        </div>
      )}
      {field.units("bombard").length > 0 && <Landing field={field} />}
    </Card>
  );
}

function Landing({ field }: { field: Battlefield }) {
  return (
    <fieldset>
      <legend>Shore bombardment</legend>
      <div class="pair">
        {field.units("bombard").map(({ name }) => (
          <div key={name} class="field">
            <span class="hint" aria-hidden="true">
              {unitLabel(name)}
            </span>
            <PieceStepper
              field={field.key("bombard", name)}
              label={`Bombarding: ${inWords(name)}`}
              argument="bombard"
              row={name}
            />
          </div>
        ))}
      </div>
      <Problem argument="bombard" />
      <CountField name="landed_units" label="Units that land from the sea" placeholder="auto" />
    </fieldset>
  );
}

export function OrdersForm({ field }: { field: Battlefield }) {
  return (
    <Card title="Order of loss">
      <p class="hint">Units at the top are lost first.</p>
      <div class="pair">
        {SIDES.map((side) => (
          <Order key={side} field={field} side={side} />
        ))}
      </div>
    </Card>
  );
}

function Order({ field, side }: { field: Battlefield; side: Side }) {
  const [, setOrder] = useField(field.key(side, "order"));
  const [order, force] = [field.order(side), field.force(side)];
  const present = order.filter((name) => {
    const unit = field.edition.units[name];
    return unit && !unit.lost_last && pieces(unit).some((piece) => piece in force);
  });

  // Moving an element drops its focus.
  const pressed = useRef<HTMLElement | null>(null);
  useLayoutEffect(() => {
    pressed.current?.focus();
    pressed.current = null;
  });

  const move = (name: string, place: number, direction: string, arrow: string) => {
    const other = present[place];
    const exchange = (event: Event) => {
      if (!other) return;
      pressed.current = event.currentTarget as HTMLElement;
      setOrder(order.map((each) => ({ [name]: other, [other]: name })[each] ?? each).join(","));
    };
    const label = `${sentence(side)} loses ${inWords(name)} ${direction}`;
    return (
      <button
        type="button"
        class="icon"
        aria-label={label}
        aria-disabled={!other}
        onClick={exchange}
      >
        {arrow}
      </button>
    );
  };

  return (
    <div>
      <h3 class={side}>{sentence(side)}</h3>
      <ol class="order">
        {present.map((name, place) => (
          <li key={name}>
            <span>{unitLabel(name)}</span>
            {move(name, place - 1, "sooner", "↑")}
            {move(name, place + 1, "later", "↓")}
          </li>
        ))}
      </ol>
    </div>
  );
}
