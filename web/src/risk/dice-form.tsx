// The dice: how troops are counted, the modifiers of each game, and dice of one's own.

import type { ComponentChildren } from "preact";
import { listed } from "../format.ts";
import { useForm } from "../ui/context.ts";
import { Check, CountField, Segmented, TextField } from "../ui/form.tsx";
import { Problem } from "../ui/inputs.tsx";
import { Fold } from "../ui/layout.tsx";
import { FACTS, type Modifier, USUAL_GAME } from "./facts.ts";
import { CUSTOM_DICE } from "./fields.ts";

export function DiceFields({ modifiers }: { modifiers: Modifier[] }) {
  const { fields } = useForm();
  const usual = modifiers.filter(({ game }) => game === USUAL_GAME);
  const others = modifiers.filter(({ game }) => game !== USUAL_GAME);
  const inUse = others.filter(({ name }) => fields[name]).map(({ label }) => label.toLowerCase());
  return (
    <>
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
          {usual.map(({ name, label }) => (
            <Check key={name} name={name} label={label} />
          ))}
        </div>
      </fieldset>
      <div>
        <Fold title="Legacy, 2210, Lord of the Rings" inUse={inUse.length > 2 || listed(inUse)}>
          {[...new Set(others.map(({ game }) => game))].map((game) => (
            <GameModifiers
              key={game}
              game={game}
              modifiers={others.filter((each) => each.game === game)}
            />
          ))}
        </Fold>
        <Fold title="Custom dice" inUse={CUSTOM_DICE.some((name) => fields[name])}>
          <CustomDice />
        </Fold>
        <Problem argument="rules" />
      </div>
    </>
  );
}

function GameModifiers({ game, modifiers }: { game: string; modifiers: Modifier[] }) {
  return (
    <fieldset class="game">
      <legend>{game}</legend>
      {modifiers.map(({ name, label, meaning, most }) =>
        most > 1 ? (
          <CountField key={name} {...{ name, label, most }} blank={0} hint={meaning} />
        ) : (
          <div key={name}>
            <Check name={name} label={label} />
            <p class="hint">{meaning}</p>
          </div>
        ),
      )}
    </fieldset>
  );
}

interface BothSidesProps {
  part: string;
  hint: string;
  children(field: { name: string; label: string }): ComponentChildren;
}

function BothSides({ part, hint, children }: BothSidesProps) {
  const keyword = part.replace(" ", "_");
  return (
    <div class="field both-sides">
      <div class="pair">
        {children({ name: `attack_${keyword}`, label: `Attacker’s ${part}` })}
        {children({ name: `defend_${keyword}`, label: `Defender’s ${part}` })}
      </div>
      <p class="hint">{hint}</p>
    </div>
  );
}

function CustomDice() {
  const { usual_dice: usual, most_dice: most } = FACTS;
  return (
    <>
      <BothSides part="dice" hint="The most that a side throws.">
        {(field) => (
          <CountField {...field} blank={Number(usual[field.name])} least={1} most={most} />
        )}
      </BothSides>
      <BothSides part="faces" hint="Such as 8, or 8,6,6 for each die in turn.">
        {(field) => <TextField {...field} placeholder={String(usual[field.name])} />}
      </BothSides>
      <BothSides part="extra dice" hint="Thrown too, and then as many of the lowest are dropped.">
        {(field) => <CountField {...field} blank={0} most={most} />}
      </BothSides>
      <BothSides part="bonus" hint="For the highest die, the next and so on: 1, or 1,1, or -1.">
        {(field) => <TextField {...field} placeholder="none" />}
      </BothSides>
      <Check name="capped" label="Cap bonuses, so that a die stays within its faces" />
      <Segmented
        name="ties"
        label="Ties go to"
        choices={[
          ["", "the defender"],
          ["attacker", "the attacker"],
        ]}
      />
      <p class="hint">New dice take a moment at first, as this device works out their table.</p>
    </>
  );
}
