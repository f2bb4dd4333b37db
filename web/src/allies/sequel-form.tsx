// What follows the attack: further waves, or the enemy's reply.

import type { ComponentChildren } from "preact";
import { useForm } from "../ui/context.ts";
import { Segmented } from "../ui/form.tsx";
import { Button, Fold } from "../ui/layout.tsx";
import { type Army, without } from "./army.ts";
import { type Battlefield, type Fight, MOST_WAVES, type Wave } from "./battlefield.ts";
import { BothSides, Counts } from "./counts.tsx";
import { CarriedTechnologies, Flags, RetreatFold, TechnologiesFold } from "./tactics.tsx";

const SEQUELS = [
  ["", "Nothing"],
  ["waves", "Waves"],
  ["counter", "Counterattack"],
  ["both", "Both"],
] as const;

export function SequelForm({ field }: { field: Battlefield }) {
  const { sea, sequel, attacker, counter } = field;
  const isInvasion = field.kind === "invasion";
  const choices = SEQUELS.filter(([choice]) => !isInvasion || !choice || choice === "counter");
  return (
    <Fold card title={isInvasion ? "Counterattack" : "Waves and counterattack"} inUse={!!sequel}>
      <Segmented name={attacker.own("next")} label="After this attack" choices={choices} />
      {field.waves.length > 0 && <Waves field={field} />}
      {field.hasCounter && (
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

function Defenders({ wave: { attacker, joining, leaving } }: { wave: Wave }) {
  const inUse = joining.present.length + leaving.present.length > 0;
  return (
    <Fold title={`${attacker.part.label}: defenders that join or leave`} inUse={inUse}>
      {[joining, leaving].map((army) => (
        <fieldset key={army.part.prefix}>
          <legend class="defender">{army.part.label}</legend>
          <Counts army={army} />
        </fieldset>
      ))}
      <p class="hint">Those that leave go as far as they are still there, and are no loss.</p>
    </Fold>
  );
}

function Tactics(props: { fight: Fight; replyBy?: Army; children?: ComponentChildren }) {
  const { fight, replyBy, children } = props;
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
      {children}
    </div>
  );
}

function Waves({ field }: { field: Battlefield }) {
  const { change } = useForm();
  const { waves, attacker } = field;
  const withLater = (count: number) => ({
    [attacker.own("waves")]: count > 1 ? String(count + 1) : "",
    [attacker.own("next")]: count ? field.sequel : field.hasCounter ? "counter" : "",
  });
  const remove = (place: number) => {
    const lists = (["attacker", "joining", "leaving"] as const).map((part) =>
      without(
        waves.map((wave) => wave[part]),
        place,
      ),
    );
    const changes = Object.assign(withLater(waves.length - 1), ...lists);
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
          <Tactics fight={wave}>
            <Defenders wave={wave} />
          </Tactics>
          <Button onClick={() => remove(place)}>Remove wave {place + 2}</Button>
        </fieldset>
      ))}
      {waves.length + 1 < MOST_WAVES && (
        <Button onClick={() => change(withLater(waves.length + 1))}>Add a wave</Button>
      )}
    </>
  );
}
