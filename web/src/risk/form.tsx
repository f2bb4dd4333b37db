import type { Asked } from "../engine/hooks.ts";
import { useField } from "../ui/context.ts";
import { CountField } from "../ui/form.tsx";
import { Problem, Stepper } from "../ui/inputs.tsx";
import { Button, Card } from "../ui/layout.tsx";
import type { Report } from "../ui/report.tsx";
import { shown } from "../ui/results.tsx";
import { DiceFields } from "./dice-form.tsx";
import { FACTS } from "./facts.ts";
import { MOST_STACKS, readOthers, writeOthers } from "./fields.ts";
import { KindMenu, TerritoryProblems } from "./kind-menu.tsx";
import { rowsOf } from "./results.tsx";
import { MOST_TERRITORIES, readPath, type Territory, writePath } from "./territory.ts";

export function BattleForm() {
  const [stack] = useField("stack");
  return (
    <Card title="Battle">
      <div class="pair">
        <CountField name="attackers" label="Attackers" side="attacker" least={stack ? 2 : 1} />
        <CountField name="defenders" label="Defenders" side="defender" least={1} />
      </div>
      <DiceFields modifiers={FACTS.modifiers} />
      <div class="pair">
        <CountField
          name="stop_until"
          label="Attack limit"
          blank={0}
          placeholder="none"
          hint={`Stop with this many troops left, ${stack ? "counting" : "besides"} the one that stays. They never roll.`}
        />
        <CountField
          name="retreat_at"
          label="Retreat at"
          blank={0}
          placeholder="never"
          hint="Throw all your dice, but break off once this many or fewer are left."
        />
      </div>
      <CountField
        name="counter"
        label="Counterattack by"
        blank={0}
        placeholder="none"
        hint="Adds the chance of holding on, once the survivors have moved in and these troops attack them."
      />
      <OtherStacks />
    </Card>
  );
}

function OtherStacks() {
  const [text, setText] = useField("others");
  const stacks = readOthers(text);
  const set = (place: number, troops: string) =>
    setText(writeOthers(stacks.map((each, row) => (row === place ? troops : each))));
  const remove = (place: number) =>
    setText(
      writeOthers(stacks.filter((_, row) => row !== place)),
      `Stack ${place + 2} is removed.`,
    );
  return (
    <>
      {stacks.map((troops, place) => (
        <div key={`${place} of ${stacks.length}`}>
          <div class="other-stack">
            <b class="attacker">Stack {place + 2}</b>
            <Stepper
              name={`stack ${place + 2}`}
              label={`Troops of stack ${place + 2}`}
              argument={`others.${place}`}
              least={1}
              value={troops}
              onChange={(troops) => set(place, troops)}
            />
            <Button label={`Remove stack ${place + 2}`} onClick={() => remove(place)}>
              ×
            </Button>
          </div>
          <Problem argument={`others.${place}`} />
        </div>
      ))}
      <Problem argument="others" />
      {stacks.length + 1 < MOST_STACKS && (
        <Button onClick={() => setText(writeOthers([...stacks, "4"]))}>
          Attack from another territory too
        </Button>
      )}
    </>
  );
}

export function PathForm({ odds }: { odds: Asked<Report> }) {
  const [text, setText] = useField("path");
  const path = readPath(text);
  const replace = (place: number, ...by: Territory[]) =>
    setText(writePath([...path.slice(0, place), ...by, ...path.slice(place + 1)]));
  const remove = (place: number) =>
    setText(
      writePath(path.filter((_, each) => each !== place)),
      `Territory ${place + 2} is removed.`,
    );

  return (
    <Card title="Then on to…">
      {path.length === 0 && <p class="hint">Add territories to see how far the survivors get.</p>}
      {path.map((territory, place) => {
        const name = `territory ${place + 2}`;
        const taken = rowsOf(odds.answer)[place + 1]?.at(-1);
        // After a removal each row is a new one, so that a second tap cannot land on the next ×.
        return (
          <div key={`${place} of ${path.length}`} class="territory">
            <h3>
              Territory {place + 2}
              {taken && <small> taken {shown(taken)}</small>}
            </h3>
            <Button label={`Remove ${name}`} onClick={() => remove(place)}>
              ×
            </Button>
            <div class="pair">
              <Stepper
                name={name}
                label={`Troops in ${name}`}
                argument={`territories.${place}`}
                least={1}
                value={territory.defenders}
                onChange={(defenders) => replace(place, { ...territory, defenders })}
              />
              <KindMenu
                name={name}
                argument={`territories.${place}`}
                kind={territory.kind}
                onChange={(kind) => replace(place, { ...territory, kind })}
              />
            </div>
            <TerritoryProblems argument={`territories.${place}`} />
          </div>
        );
      })}
      <Problem argument="territories" />
      <Button
        key="add"
        repeats
        disabled={path.length >= MOST_TERRITORIES}
        onClick={() => replace(path.length, { defenders: "3", kind: "plain" })}
      >
        Add a territory
      </Button>
    </Card>
  );
}
