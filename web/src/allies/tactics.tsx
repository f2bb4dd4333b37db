// The options that each battle of a question has for itself.

import { useField } from "../ui/context.ts";
import { Check, Checks, CountField, TextField } from "../ui/form.tsx";
import { Problem } from "../ui/inputs.tsx";
import { Fold } from "../ui/layout.tsx";
import type { Army, Side } from "./army.ts";
import type { Fight } from "./battlefield.ts";
import { Tick } from "./controls.tsx";
import { inLink, unitLabel } from "./editions.ts";
import { FLAGS } from "./questions.ts";
import { numberOf, RETREATS, retreatsOf } from "./retreats.ts";

const FLAG_LABELS: Record<string, string> = {
  keep_land_unit: "Keep a land unit to capture",
  attacker_submerge: "Attacking submarines submerge",
  defender_submerge: "Defending submarines submerge",
  stranded_lost: "Defending aircraft that are left with no carrier are lost",
};

export function Flags({ fight, only }: { fight: Fight; only?: Side }) {
  const sides = only ? [only] : (["attacker", "defender"] as const);
  return (
    <>
      {sides.flatMap((side) =>
        FLAGS[fight.sea ? "sea" : "land"][side].map((flag) => (
          <Check key={flag} {...fight[side].option(flag)} label={FLAG_LABELS[flag] ?? ""} />
        )),
      )}
    </>
  );
}

export function RetreatFold({ fight, title }: { fight: Fight; title: string }) {
  const { attacker, sea } = fight;
  const ticked = retreatsOf(attacker);
  const [, setTicked] = useField(attacker.option("retreat").name);
  const toggle = (rule: string) =>
    setTicked(
      Object.keys(RETREATS)
        .filter((each) => ticked.includes(each) !== (each === rule))
        .join(),
    );
  return (
    <Fold title={title} inUse={ticked.length > 0}>
      <p class="hint">The attacker leaves after a round if any rule that is ticked says so.</p>
      <div>
        {Object.entries(RETREATS).map(([rule, { label }]) => {
          const number = ticked.includes(rule) ? numberOf(rule, sea) : undefined;
          return (
            <div key={rule} class="rule">
              <Tick label={label} checked={ticked.includes(rule)} onChange={() => toggle(rule)} />
              {number && <RetreatNumber {...attacker.option(number.option)} {...number} />}
              {number?.option !== rule && <Problem argument={attacker.option(rule).argument} />}
            </div>
          );
        })}
      </div>
    </Fold>
  );
}

function RetreatNumber(props: Record<"name" | "argument" | "option" | "label" | "blank", string>) {
  const { name, argument, option, label, blank } = props;
  const named = { name, argument, label };
  if (blank.endsWith("%")) return <TextField {...named} placeholder={blank} keyboard="decimal" />;
  const least = option === "territory_value" ? -Infinity : 1;
  return <CountField {...named} blank={Number(blank)} least={least} />;
}

export function TechnologiesFold({
  armies,
  title = "Technologies",
}: {
  armies: Army[];
  title?: string;
}) {
  const effects = armies[0]?.edition.technologies ?? {};
  const names = Object.keys(effects);
  const inUse = names.filter((name) => armies.some((army) => army.technologies.includes(name)));
  if (!names.length) return null;
  const choices = names.map((name) => [inLink(name), unitLabel(name)] as const);
  return (
    <Fold title={title} inUse={inUse.length > 0}>
      {armies.map((army) => (
        <Checks
          key={army.part.prefix}
          name={army.own("tech")}
          argument={army.option(`${army.part.side}_tech`).argument}
          label={army.part.argument === "overland" ? "Attacker" : army.part.label}
          choices={choices}
        />
      ))}
      {inUse.map((name) => (
        <p key={name} class="hint">
          <b>{unitLabel(name)}.</b> {unitLabel(effects[name] ?? "")}.
        </p>
      ))}
    </Fold>
  );
}
