import { useRef } from "preact/hooks";
import {
  Card,
  Check,
  CountField,
  Options,
  Problem,
  Segmented,
  Stepper,
  useField,
} from "../ui/form.tsx";
import {
  MODIFIERS,
  MOST_TERRITORIES,
  readPath,
  TERRITORY_KINDS,
  type Territory,
  writePath,
} from "./fields.ts";

export function RiskForm() {
  const [stack] = useField("stack");
  return (
    <>
      <Card title="Battle">
        <div class="pair">
          <CountField name="attackers" label="Attackers" />
          <CountField name="defenders" label="Defenders" />
        </div>
        <Segmented
          name="stack"
          label="The troop that stays behind"
          choices={[
            ["1", "is counted"],
            ["", "is not counted"],
          ]}
        />
        <Segmented
          name="balanced"
          label="Dice"
          choices={[
            ["", "Fair dice"],
            ["1", "Balanced Blitz"],
          ]}
        />
        <fieldset>
          <legend>Modifiers</legend>
          <div class="checks">
            {Object.entries(MODIFIERS).map(([name, label]) => (
              <Check key={name} name={name} label={label} />
            ))}
          </div>
        </fieldset>
        <CountField
          name="stop_until"
          label="Attack limit"
          placeholder="none"
          hint={`Stop with this many troops left, ${stack ? "counting" : "besides"} the one that stays. They never roll.`}
        />
      </Card>
      <PathForm />
    </>
  );
}

function PathForm() {
  const [text, setText] = useField("path");
  const addButton = useRef<HTMLButtonElement>(null);
  const path = readPath(text);
  const replace = (place: number, ...by: Territory[]) =>
    setText(writePath(path.toSpliced(place, 1, ...by)));

  return (
    <Card title="Then on to…">
      {path.length === 0 && <p class="hint">Add territories to see how far the survivors get.</p>}
      {path.map((territory, place) => {
        const name = `territory ${place + 2}`;
        return (
          <div key={place} class="territory">
            <span aria-hidden="true">{place + 2}</span>
            <Stepper
              name={name}
              label={`Troops in ${name}`}
              argument="territories"
              row={String(place)}
              value={territory.defenders}
              onChange={(defenders) => replace(place, { ...territory, defenders })}
            />
            <select
              aria-label={`Kind of ${name}`}
              value={territory.kind}
              onChange={(event) =>
                replace(place, { ...territory, kind: event.currentTarget.value })
              }
            >
              <Options choices={TERRITORY_KINDS} />
            </select>
            <button
              type="button"
              class="icon"
              aria-label={`Remove ${name}`}
              onClick={() => {
                replace(place);
                addButton.current?.focus({ preventScroll: true });
              }}
            >
              ×
            </button>
          </div>
        );
      })}
      <Problem argument="territories" />
      <button
        type="button"
        ref={addButton}
        disabled={path.length >= MOST_TERRITORIES}
        onClick={() => replace(path.length, { defenders: "3", kind: "plain" })}
      >
        Add a territory
      </button>
    </Card>
  );
}
