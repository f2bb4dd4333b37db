// The options that each battle of a question has for itself.

import { sentence } from "../format.ts";
import type { Fields } from "../state/game.ts";
import { useField, useForm } from "../ui/context.ts";
import { Check, Checks, CountField, Select, Showing, TextField } from "../ui/form.tsx";
import { Problem } from "../ui/inputs.tsx";
import { Fold } from "../ui/layout.tsx";
import { Army, NO_TECHNOLOGY, type Side } from "./army.ts";
import type { Fight } from "./battlefield.ts";
import { Tick } from "./controls.tsx";
import { inLink, type Option, unitLabel } from "./editions.ts";
import { numbersOf, RETREATS, retreatsOf, settingsOf } from "./options.ts";

/** The control for an option, in the battle of an `army` or else for the whole game. */
export function Setting({ option, army }: { option: Option; army?: Army }) {
  const { name, kind, label, asks, usual, least, choices } = option;
  const named = { name, ...army?.option(name), label: asks || label };
  if (kind === "switch") return <Check {...named} />;
  if (kind === "chance") return <TextField {...named} placeholder={usual} keyboard="decimal" />;
  if (kind !== "choice") return <CountField {...named} blank={Number(usual)} least={least} />;
  const menu = choices.map((choice) => [choice, sentence(choice)] as const);
  return <Select {...named} choices={[["", "As usual"], ...menu]} />;
}

export function Flags({ fight, only }: { fight: Fight; only?: Side }) {
  const sides = only ? [only] : (["attacker", "defender"] as const);
  return (
    <>
      {sides.flatMap((side) =>
        settingsOf(side, fight.sea).map((option) => (
          <Setting key={option.name} option={option} army={fight[side]} />
        )),
      )}
    </>
  );
}

export function RetreatFold({ fight: { attacker, sea }, title }: { fight: Fight; title: string }) {
  const ticked = retreatsOf(attacker);
  const [, setTicked] = useField(attacker.option("retreat").name);
  const toggle = (rule: Option) => {
    const kept = RETREATS.filter((each) => ticked.includes(each) !== (each === rule));
    setTicked(kept.map(({ name }) => name).join());
  };
  return (
    <Fold title={title} inUse={ticked.length > 0}>
      <p class="hint">The attacker leaves after a round if any rule that is ticked says so.</p>
      <div>
        {RETREATS.map((rule) => {
          const checked = ticked.includes(rule);
          const numbers = checked ? numbersOf(rule, sea) : [];
          return (
            <div key={rule.name} class="rule">
              <Tick label={rule.label} checked={checked} onChange={() => toggle(rule)} />
              {numbers.map((option) => (
                <Setting key={option.name} option={option} army={attacker} />
              ))}
              {!numbers.includes(rule) && (
                <Problem argument={attacker.option(rule.name).argument} />
              )}
            </div>
          );
        })}
      </div>
    </Fold>
  );
}

/** A counterattack has the technologies `of` the defender, until others are ticked for it. */
export function CarriedTechnologies(props: { army: Army; of: Army; title: string }) {
  const { army, of, title } = props;
  const form = useForm();
  const key = army.own("tech");
  const carried = form.fields[of.own("tech")] ?? "";
  const own = form.fields[key] || carried;
  const fields = { ...form.fields, [key]: own === NO_TECHNOLOGY ? "" : own };
  const change = ({ [key]: text }: Fields) =>
    form.change({ [key]: text === carried ? "" : text || NO_TECHNOLOGY });
  return (
    <Showing {...{ fields, change }}>
      <TechnologiesFold armies={[new Army(fields, army.edition, army.part)]} title={title} />
    </Showing>
  );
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
