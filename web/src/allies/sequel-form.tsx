// What follows the attack: further waves, or the enemy's reply.

import { useForm } from "../ui/context.ts";
import { Segmented } from "../ui/form.tsx";
import { Button, Fold } from "../ui/layout.tsx";
import { type Army, without } from "./army.ts";
import { type Battlefield, type Fight, MOST_WAVES } from "./battlefield.ts";
import { BothSides, Counts } from "./counts.tsx";
import { CarriedTechnologies, Flags, RetreatFold, TechnologiesFold } from "./tactics.tsx";

const SEQUELS = [
  ["", "Nothing"],
  ["waves", "Waves"],
  ["counter", "Counterattack"],
] as const;

export function SequelForm({ field }: { field: Battlefield }) {
  const { sea, sequel, attacker, counter } = field;
  return (
    <Fold card title="Waves and counterattack" inUse={!!sequel}>
      <Segmented name={attacker.own("next")} label="After this attack" choices={SEQUELS} />
      {sequel === "waves" && <Waves field={field} />}
      {sequel === "counter" && (
        <>
          <p class="hint">
            If the attacker {sea ? "wins, its ships" : "captures, its land units"} that are left and
            its reinforcements defend against the counterattack. Its aircraft have flown home.
          </p>
          <BothSides attacker={counter.attacker} defender={counter.defender} />
          <Tactics fight={counter} replyBy={field.defender} />
        </>
      )}
    </Fold>
  );
}

function Tactics({ fight, replyBy }: { fight: Fight; replyBy?: Army }) {
  const { label } = fight.attacker.part;
  return (
    <div>
      <Flags fight={fight} only={replyBy ? undefined : "attacker"} />
      <RetreatFold fight={fight} title={`${label}: retreat`} />
      {replyBy ? (
        <CarriedTechnologies army={fight.attacker} of={replyBy} title={`${label}: technologies`} />
      ) : (
        <TechnologiesFold armies={[fight.attacker]} title={`${label}: technologies`} />
      )}
    </div>
  );
}

function Waves({ field }: { field: Battlefield }) {
  const { change } = useForm();
  const { waves, attacker } = field;
  const withLater = (count: number) => ({
    [attacker.own("waves")]: count > 1 ? String(count + 1) : "",
    [attacker.own("next")]: count ? "waves" : "",
  });
  const remove = (place: number) => {
    const armies = waves.map((wave) => wave.attacker);
    const changes = { ...without(armies, place), ...withLater(waves.length - 1) };
    change(changes, `Wave ${place + 2} is removed.`);
  };
  return (
    <>
      <p class="hint">
        Each wave meets what the one before has left, until one{" "}
        {field.sea
          ? "clears the zone of all but aircraft that have no carrier"
          : "captures the territory"}
        .
      </p>
      {waves.map((wave, place) => (
        <fieldset key={wave.attacker.part.prefix} class="part">
          <legend class="attacker">{wave.attacker.part.label}</legend>
          <Counts army={wave.attacker} />
          <Tactics fight={wave} />
          <Button onClick={() => remove(place)}>Remove wave {place + 2}</Button>
        </fieldset>
      ))}
      {waves.length + 1 < MOST_WAVES && (
        <Button onClick={() => change(withLater(waves.length + 1))}>Add a wave</Button>
      )}
    </>
  );
}
