// What comes before the landing in an invasion: the fleets, and the cargo.

import { listed } from "../format.ts";
import { plainCount } from "../state/game.ts";
import { useForm } from "../ui/context.ts";
import { Check, CountField } from "../ui/form.tsx";
import { Button } from "../ui/layout.tsx";
import { without } from "./army.ts";
import { type Battlefield, MOST_LOADS } from "./battlefield.ts";
import { BothSides, Counts } from "./counts.tsx";
import { inWords } from "./editions.ts";

export function Crossing({ field }: { field: Battlefield }) {
  const { attacker, defender } = field.crossing;
  return (
    <>
      <h3 class="stage">At sea</h3>
      <BothSides {...{ attacker, defender }} />
      {(defender.present.length > 0 || field.fields.sea_battle) && (
        <Check name="sea_battle" label="Fight at sea in any case" />
      )}
      <Cargo field={field} />
      <h3 class="stage">On land</h3>
      <p class="hint">
        Overland units and aircraft attack whether or not the cargo lands. With no sea battle, your
        ships bombard, and the fleet’s aircraft attack the shore.
      </p>
    </>
  );
}

/** On how many transports each load is. The last is on all that are left over. */
function carriersOf({ loads, crossing: { attacker: fleet }, fields }: Battlefield): number[] {
  const transports = fleet.units.filter((unit) => unit.carries_cargo);
  const all = fleet.count(transports.flatMap(({ pieces }) => pieces));
  const taken = loads.slice(0, -1).map((load) => plainCount(fields[load.own("transports")]) ?? 1);
  return [...taken, taken.reduce((left, count) => left - count, all)];
}

function allCargo({ loads }: Battlefield, carriers: number[]): string[] {
  return (loads[0]?.pieces ?? []).flatMap((piece) => {
    const each = loads.map((load, place) => load.count([piece]) * (carriers[place] ?? 0));
    const count = each.reduce((sum, part) => sum + part);
    return count > 0 ? `${count}\u00a0×\u00a0${inWords(piece)}` : [];
  });
}

function Cargo({ field }: { field: Battlefield }) {
  const { change } = useForm();
  const { loads } = field;
  const setLoads = (count: number) => ({
    [field.attacker.own("loads")]: count > 1 ? `${count}` : "",
  });
  const carriers = carriersOf(field);
  const cargo = Math.min(...carriers) > 0 ? allCargo(field, carriers) : [];
  const where = (count = 0) => {
    if (count > 1) return `each of ${count} transports`;
    return `${loads.length === 1 ? "each" : count > 0 ? "one" : "no"} transport`;
  };
  const remove = (place: number) =>
    change(
      { ...without(loads, place), ...setLoads(loads.length - 1) },
      `Load ${place + 1} is removed.`,
    );
  return (
    <>
      <h3 class="stage">Cargo</h3>
      {loads.map((load, place) => (
        <fieldset key={load.part.prefix} class="part">
          <legend>
            {load.part.label}, on {where(carriers[place])}
          </legend>
          <Counts army={load} />
          {place < loads.length - 1 && (
            <CountField
              name={load.own("transports")}
              argument={`${load.part.argument}-transports`}
              label={`Transports with load ${place + 1}`}
              blank={1}
              least={1}
            />
          )}
          {loads.length > 1 && (
            <Button onClick={() => remove(place)}>Remove load {place + 1}</Button>
          )}
        </fieldset>
      ))}
      <p class="landing" role="status">
        {cargo.length > 0 && (
          <>
            <b>If no transport sinks, these land:</b> {listed(cargo)}.
          </>
        )}
      </p>
      {loads.length > 1 && <p class="hint">The transports with the last load are sunk first.</p>}
      {loads.length < MOST_LOADS && (
        <Button onClick={() => change(setLoads(loads.length + 1))}>Add a different load</Button>
      )}
    </>
  );
}
