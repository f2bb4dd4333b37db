import { listed, sentence } from "../format.ts";
import { useField, useForm, useUndoable } from "../ui/context.ts";
import { Segmented, Select } from "../ui/form.tsx";
import { Problem, Stepper } from "../ui/inputs.tsx";
import { Button, Card } from "../ui/layout.tsx";
import { type Battlefield, type Group, SIDES } from "./battlefield.ts";
import { editions, inWords, pieces, unitLabel } from "./editions.ts";
import { cleared, swapped } from "./fields.ts";

export const GROUP_LABELS = { attacker: "Attacker", defender: "Defender", bombard: "Bombarding" };

export function PieceStepper(props: { field: Battlefield; group: Group; name: string }) {
  const { field, group, name } = props;
  const [value, onChange] = useField(field.key(group, name));
  const label = `${GROUP_LABELS[group]}: ${inWords(name)}`;
  return (
    <Stepper {...{ value, onChange, label }} name={label} argument={`${group}.${name}`} blank={0} />
  );
}

export function ForcesForm({ field }: { field: Battlefield }) {
  const { change } = useForm();
  const changeUndoably = useUndoable();
  const swap = () => {
    const { changes, lost } = swapped(field);
    if (lost.length) changeUndoably(changes, `Sides swapped, without ${listed(lost)}.`);
    else change(changes);
  };
  return (
    <Card title="Forces">
      <Select name="ruleset" label="Edition" choices={editions.map((e) => [e.name, e.title])} />
      <Segmented
        name="sea"
        label="Where"
        choices={[
          ["", "Land"],
          ["1", "Sea"],
        ]}
      />
      <Units field={field} />
      <Problem argument="attacker" />
      <Problem argument="defender" />
      <div class="pair">
        <Button onClick={swap}>Swap sides</Button>
        <Button onClick={() => changeUndoably(cleared(field), "The battle is cleared.")}>
          Clear
        </Button>
      </div>
    </Card>
  );
}

function Units({ field }: { field: Battlefield }) {
  const able = { attacker: field.units("attacker"), defender: field.units("defender") };
  const units = Object.values(field.edition.units).filter((unit) =>
    SIDES.some((side) => able[side].includes(unit)),
  );
  // Each count has its side and unit in its label, so a screen reader needs no headings.
  return (
    <div class="units">
      <div class="unit" aria-hidden="true">
        <small>IPC cost · attack/defence</small>
        {SIDES.map((side) => (
          <b key={side} class={side}>
            {sentence(side)}
          </b>
        ))}
      </div>
      {units.flatMap((unit) =>
        pieces(unit).map((name) => (
          <div key={name}>
            <div class="unit">
              <span>
                {unitLabel(name)}{" "}
                <small>
                  {unit.cost} · {unit.attack}/{unit.defence}
                </small>
              </span>
              {SIDES.map((side) => (
                <div key={side} class={side}>
                  {able[side].includes(unit) && <PieceStepper {...{ field, name }} group={side} />}
                </div>
              ))}
            </div>
            {SIDES.map((side) => (
              <Problem key={side} argument={`${side}.${name}`} />
            ))}
          </div>
        )),
      )}
    </div>
  );
}
