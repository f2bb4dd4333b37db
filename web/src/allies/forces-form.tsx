import { useContext } from "preact/hooks";
import { sentence } from "../format.ts";
import { Card, Form, Problem, Segmented, Select, Stepper, useField } from "../ui/form.tsx";
import { editions, inWords, pieces, unitLabel } from "./editions.ts";
import { type Battlefield, SIDES } from "./fields.ts";

export function PieceStepper(props: {
  field: string;
  label: string;
  argument: string;
  row: string;
}) {
  const [value, onChange] = useField(props.field);
  return <Stepper {...props} {...{ value, onChange }} name={props.label} placeholder="0" />;
}

export function ForcesForm({ field }: { field: Battlefield }) {
  const { change } = useContext(Form);
  const able = { attacker: field.units("attacker"), defender: field.units("defender") };
  const units = Object.values(field.edition.units).filter((unit) =>
    SIDES.some((side) => able[side].includes(unit)),
  );
  const leftOut = [...SIDES, "bombard" as const].flatMap((group) =>
    field.leftOut(group).map((name) => `${inWords(name)} (${group})`),
  );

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
      <table class="units">
        <thead>
          <tr>
            <th scope="col">
              Unit <small>cost · att/def</small>
            </th>
            {SIDES.map((side) => (
              <th key={side} scope="col" class={side}>
                {sentence(side)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {units.flatMap((unit) =>
            pieces(unit).map((name) => (
              <tr key={name}>
                <th scope="row">
                  {unitLabel(name)}
                  <small>
                    {unit.cost} · {unit.attack}/{unit.defence}
                  </small>
                </th>
                {SIDES.map((side) => (
                  <td key={side}>
                    {able[side].includes(unit) && (
                      <PieceStepper
                        field={field.key(side, name)}
                        label={`${sentence(side)}: ${inWords(name)}`}
                        argument={side}
                        row={name}
                      />
                    )}
                  </td>
                ))}
              </tr>
            )),
          )}
        </tbody>
      </table>
      <Problem argument="attacker" />
      <Problem argument="defender" />
      {leftOut.length > 0 && (
        <p class="hint" role="status">
          Left out, as they cannot take part here: {leftOut.join(", ")}.
        </p>
      )}
      <div class="buttons">
        <button type="button" onClick={() => change(field.swapped())}>
          Swap sides
        </button>
        <button type="button" onClick={() => change(field.cleared())}>
          Clear
        </button>
      </div>
    </Card>
  );
}
