import { listed, sentence } from "../format.ts";
import { useForm } from "../ui/context.ts";
import { Check, CountField, Select, ViewChoice } from "../ui/form.tsx";
import { Button, Card } from "../ui/layout.tsx";
import type { Battlefield } from "./battlefield.ts";
import { BothSides } from "./counts.tsx";
import { Crossing } from "./crossing-form.tsx";
import { editions, houseRules, isGame } from "./editions.ts";
import { alliesGame, cleared, swapped } from "./fields.ts";
import { Fill } from "./fill.tsx";

const KINDS_OF_BATTLE = Object.fromEntries(
  alliesGame.views.map((view) => [sentence(view.name), [view]]),
);

export function ForcesForm({ field }: { field: Battlefield }) {
  const { change } = useForm();
  const swap = () => {
    const { changes, lost } = swapped(field);
    change(changes, lost.length ? `Sides swapped, without ${listed(lost)}.` : undefined);
  };
  const { kind, attacker, defender } = field;
  return (
    <Card title="Forces">
      <KindOfBattle field={field} />
      {kind === "invasion" && <Crossing field={field} />}
      <BothSides {...{ attacker, defender }} values={kind !== "raid"} />
      {kind === "raid" && <Target field={field} />}
      <Fill field={field} />
      <div class="pair">
        {(kind === "land" || kind === "sea") && <Button onClick={swap}>Swap sides</Button>}
        <Clear field={field} />
      </div>
    </Card>
  );
}

export function KindOfBattle({ field }: { field: Battlefield }) {
  return (
    <>
      <EditionMenu field={field} />
      <ViewChoice label="Battle" choices={KINDS_OF_BATTLE} />
    </>
  );
}

export function Clear({ field }: { field: Battlefield }) {
  const { change, view } = useForm();
  return (
    <Button onClick={() => change(cleared(field), `The ${view.words} is cleared.`)}>Clear</Button>
  );
}

function EditionMenu({ field: { fields, lacksRules } }: { field: Battlefield }) {
  const house = houseRules(fields);
  const choices = editions.map(({ name, title }) => [name, title] as const);
  if (house)
    choices.push([
      house.edition.name,
      `${isGame(house.edition) ? "TripleA" : "House rules"}: ${house.file.name}`,
    ]);
  if (lacksRules) choices.push([fields.ruleset ?? "", "The link’s house rules"]);
  return <Select name="ruleset" label="Edition" choices={choices} />;
}

function Target({ field }: { field: Battlefield }) {
  const { cap = 20, cap_each_bomber } = field.edition.raids ?? {};
  const whose = cap_each_bomber ? "each bomber can do" : "the target can still take";
  return (
    <>
      <CountField
        name="cap"
        label={`Most damage that ${whose}`}
        blank={cap ?? undefined}
        placeholder={String(cap ?? "any")}
      />
      <Check name="no_anti_air" label="The target has no anti-air fire" argument="anti_air" />
    </>
  );
}
