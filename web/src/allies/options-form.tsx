import { Check, CountField, Select } from "../ui/form.tsx";
import { Problem } from "../ui/inputs.tsx";
import { Card } from "../ui/layout.tsx";
import type { Battlefield } from "./battlefield.ts";
import { pieces, unitLabel } from "./editions.ts";
import { LOW_LUCK, RETREATS } from "./fields.ts";
import { PieceStepper } from "./forces-form.tsx";

export function OptionsForm({ field }: { field: Battlefield }) {
  const { retreat } = field.fields;
  const hasGuns = field.units("defender").some((unit) => unit.anti_air);
  const count = { blank: 1, least: 1 };
  return (
    <Card title="Options">
      <div class="pair">
        <Select name="retreat" label="Retreat" choices={RETREATS} argument="best_retreat" />
        <Select name="low_luck" label="Low Luck" choices={LOW_LUCK} />
      </div>
      {retreat === "rounds" && <CountField name="rounds" label="Rounds to fight" {...count} />}
      {retreat === "retreat_at" && (
        <CountField name="retreat_at" label="Retreat with this many units or fewer" {...count} />
      )}
      {retreat === "best_retreat" && !field.sea && (
        <CountField name="territory_value" label="A capture is worth, in IPC" blank={0} />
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
  const force = field.force("bombard");
  // A damaged ship fires like any other, so it has a count only if a link has given it one.
  const ships = field
    .units("bombard")
    .flatMap((unit) => pieces(unit).filter((name) => name === unit.name || name in force));
  const isBombarding = Object.keys(force).length > 0;
  const ashore = field.landUnits();
  return (
    <fieldset>
      <legend>Shore bombardment</legend>
      <div class="pair">
        {ships.map((name) => (
          <div key={name} class="field">
            <span class="hint" aria-hidden="true">
              {unitLabel(name)}
            </span>
            <PieceStepper {...{ field, name }} group="bombard" />
            <Problem argument={`bombard.${name}`} />
          </div>
        ))}
      </div>
      <Problem argument="bombard" />
      {(isBombarding || field.fields.landed_units) && (
        <CountField
          name="landed_units"
          label="Units that land from the sea"
          blank={isBombarding ? ashore : 0}
          most={ashore}
          placeholder={isBombarding ? `all ${ashore}` : "none"}
          hint="Lower it if some of the attacker’s land units come overland. No more ships fire than units land."
        />
      )}
    </fieldset>
  );
}
