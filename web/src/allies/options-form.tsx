// What a newcomer need not see. Each part is folded until it is asked for, or in use.

import { useForm } from "../ui/context.ts";
import { CountField, Select, Showing } from "../ui/form.tsx";
import { Card, Fold } from "../ui/layout.tsx";
import type { Battlefield } from "./battlefield.ts";
import { Tick } from "./controls.tsx";
import { Counts } from "./counts.tsx";
import type { Option } from "./editions.ts";
import { HouseRulesFold } from "./house-rules.tsx";
import { LOW_LUCK, settingsOf } from "./options.ts";
import { Flags, RetreatFold, Setting, TechnologiesFold } from "./tactics.tsx";

export function OptionsForm({ field }: { field: Battlefield }) {
  const { kind, attacker, defender, crossing } = field;
  const [isInvasion, isTurn] = [kind === "invasion", kind === "turn"];
  const hasGuns = defender.units.some((unit) => unit.anti_air);
  const rules = settingsOf(null, field.sea)
    .filter(({ name }) => (hasGuns && !field.edition.lone_aa_fires) || name !== "lone_aa_fires")
    .filter(({ group }) => !isTurn || group === "House rules");
  const onLosses = rules.filter(({ group }) => group === "Losses");
  const control = (option: Option) => <Setting key={option.name} option={option} />;
  return (
    <Card title="Options">
      {kind !== "raid" && (
        <>
          <LowLuck field={field} />
          <div>
            {isInvasion && <Flags fight={crossing} />}
            {!isTurn && <Flags fight={field} />}
            {rules.filter((rule) => !onLosses.includes(rule)).map(control)}
          </div>
        </>
      )}
      <div>
        {kind !== "raid" && onLosses.length > 0 && (
          <Fold title="Best losses" inUse={onLosses.some(({ name }) => field.fields[name])}>
            {onLosses.map(control)}
          </Fold>
        )}
        {isInvasion && <RetreatFold fight={crossing} title="Retreat at sea" />}
        {kind !== "raid" && !isTurn && (
          <RetreatFold fight={field} title={isInvasion ? "Retreat on land" : "Retreat"} />
        )}
        {kind === "land" && (
          <Fold title="Landing from the sea" inUse={field.isLanding}>
            <Landing field={field} />
          </Fold>
        )}
        <TechnologiesFold
          armies={[attacker, defender, ...(isInvasion ? [crossing.defender] : [])]}
        />
        <HouseRulesFold field={field} />
      </div>
    </Card>
  );
}

function LowLuck({ field: { edition, fields } }: { field: Battlefield }) {
  const { change } = useForm();
  const usual = edition.low_luck ? "all" : edition.low_luck_aa ? "aa" : "off";
  return (
    <Showing
      fields={{ low_luck: fields.low_luck || usual }}
      change={({ low_luck = "" }) => change({ low_luck: low_luck === usual ? "" : low_luck })}
    >
      <Select name="low_luck" label="Low Luck" choices={LOW_LUCK} />
    </Showing>
  );
}

function Landing({ field }: { field: Battlefield }) {
  const { change } = useForm();
  const { ships, landed, attacker, isLanding } = field;
  const none = { ...ships.replacedBy(), ...landed.replacedBy(), landing: "", landed_units: "" };
  const all = (piece: string) => {
    const count = attacker.count([piece]);
    return { blank: count, most: count, placeholder: `all ${count || ""}` };
  };
  // A damaged ship fires like any other, so it has a count only if a link has given it one.
  const firing = ships.units.flatMap(({ name, pieces }) =>
    pieces.filter((piece) => piece === name || ships.has(piece)),
  );
  return (
    <>
      <Tick
        label="Some attacking units come by sea"
        checked={isLanding}
        onChange={() =>
          isLanding ? change(none, "The landing is taken away.") : change({ landing: "1" })
        }
      />
      {firing.length > 0 && (
        <fieldset>
          <legend>Ships that bombard</legend>
          <Counts army={ships} pieces={firing} />
        </fieldset>
      )}
      {isLanding && field.landedUnits && (
        <Showing fields={{ landed_units: field.landedUnits }}>
          <CountField
            name="landed_units"
            label="Units that land from the sea"
            hint="These are the first in the order of loss. Empty it to choose them by kind."
          />
        </Showing>
      )}
      {isLanding && !field.landedUnits && (
        <fieldset>
          <legend>Units that come by sea</legend>
          <Counts army={landed} pieces={landed.pieces.filter((p) => attacker.has(p))} steps={all} />
          <p class="hint">They cannot retreat. Lower a count if some come overland.</p>
        </fieldset>
      )}
    </>
  );
}
