import { listed } from "../format.ts";
import { plainCount } from "../state/game.ts";
import { Form, useForm, useUndoable } from "../ui/context.ts";
import { Check, CountField, Segmented, Select } from "../ui/form.tsx";
import { Button, Card } from "../ui/layout.tsx";
import { without } from "./army.ts";
import { type Battlefield, MOST_LOADS } from "./battlefield.ts";
import { BothSides, Counts } from "./counts.tsx";
import { editions, houseRules } from "./editions.ts";
import { cleared, swapped } from "./fields.ts";

export function ForcesForm({ field }: { field: Battlefield }) {
  const { change } = useForm();
  const changeUndoably = useUndoable();
  const swap = () => {
    const { changes, lost } = swapped(field);
    if (lost.length) changeUndoably(changes, `Sides swapped, without ${listed(lost)}.`);
    else change(changes);
  };
  const { kind, attacker, defender } = field;
  return (
    <Card title="Forces">
      <EditionMenu field={field} />
      <KindOfBattle field={field} />
      {kind === "invasion" && <Crossing field={field} />}
      <BothSides {...{ attacker, defender }} values={kind !== "raid"} />
      {kind === "raid" && <Target />}
      <div class="pair">
        {(kind === "land" || kind === "sea") && <Button onClick={swap}>Swap sides</Button>}
        <Button onClick={() => changeUndoably(cleared(field), "The battle is cleared.")}>
          Clear
        </Button>
      </div>
    </Card>
  );
}

function EditionMenu({ field: { fields, lacksRules } }: { field: Battlefield }) {
  const house = houseRules(fields);
  const choices = editions.map(({ name, title }) => [name, title] as const);
  if (house) choices.push([house.edition.name, `House rules: ${house.file.name}`]);
  if (lacksRules) choices.push([fields.ruleset ?? "", "The link’s house rules"]);
  return <Select name="ruleset" label="Edition" choices={choices} />;
}

/** One control for two fields, as a sea battle is `sea=1` in a link. */
function KindOfBattle({ field }: { field: Battlefield }) {
  const form = useForm();
  const change = ({ kind = "" }) =>
    form.change({
      sea: kind === "sea" ? "1" : "",
      battle: kind === "land" || kind === "sea" ? "" : kind,
    });
  return (
    <Form.Provider value={{ ...form, fields: { kind: field.kind }, change }}>
      <Segmented
        name="kind"
        label="Battle"
        choices={[
          ["land", "Land"],
          ["sea", "Sea"],
          ["invasion", "Invasion"],
          ["raid", "Raid"],
        ]}
      />
    </Form.Provider>
  );
}

function Target() {
  return (
    <>
      <CountField name="cap" label="Most damage that the target can still take" blank={20} />
      <Check name="no_anti_air" label="The target has no anti-air fire" argument="anti_air" />
    </>
  );
}

function Crossing({ field }: { field: Battlefield }) {
  const { attacker, defender } = field.crossing;
  return (
    <>
      <h3 class="stage">At sea</h3>
      <BothSides {...{ attacker, defender }} />
      <Cargo field={field} />
      <h3 class="stage">On land</h3>
      <p class="hint">
        Overland units and aircraft attack whether or not the cargo lands. With no enemy fleet, your
        ships bombard.
      </p>
    </>
  );
}

function Cargo({ field }: { field: Battlefield }) {
  const { change } = useForm();
  const changeUndoably = useUndoable();
  const { loads, crossing } = field;
  const setLoads = (count: number) => ({
    [field.attacker.own("loads")]: count > 1 ? `${count}` : "",
  });
  const transports = crossing.attacker.units.filter((unit) => unit.carries_cargo);
  const taken = loads
    .slice(0, -1)
    .map((load) => plainCount(field.fields[load.own("transports")]) ?? 1);
  const others = taken.reduce(
    (left, count) => left - count,
    crossing.attacker.count(transports.flatMap(({ pieces }) => pieces)),
  );
  const carriers = (place: number) => {
    const count = taken[place] ?? others;
    if (!taken.length) return "each transport";
    return count > 1 ? `each of ${count} transports` : `${count > 0 ? "one" : "no"} transport`;
  };
  const remove = (place: number) =>
    changeUndoably(
      { ...without(loads, place), ...setLoads(loads.length - 1) },
      `Load ${place + 1} is removed.`,
    );
  return (
    <>
      <h3 class="stage">Cargo</h3>
      {loads.map((load, place) => (
        <fieldset key={load.part.prefix} class="part">
          <legend>
            {load.part.label}, on {carriers(place)}
          </legend>
          <Counts army={load} />
          {place < taken.length && (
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
      {loads.length > 1 && <p class="hint">The transports with the last load are sunk first.</p>}
      {loads.length < MOST_LOADS && (
        <Button onClick={() => change(setLoads(loads.length + 1))}>Add a different load</Button>
      )}
    </>
  );
}
