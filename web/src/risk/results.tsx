import { useId } from "preact/hooks";
import type { Answers, Bin, Spread } from "../engine/protocol.ts";
import { number, percent, roundPercent } from "../format.ts";
import { BarChart, type Colour } from "../ui/chart.tsx";
import { Problem, TextInput, useField } from "../ui/form.tsx";
import { Facts, Value } from "../ui/results.tsx";

function average(label: string, name: string, { mean, low, high }: Spread) {
  const range = low === high ? number(low) : `${number(low)} to ${number(high)}`;
  const value = <Value name={name} value={mean} text={number(mean, mean < 1e4 ? 1 : 0)} />;
  return [label, value, `likely ${range}`] as [string, typeof value, string];
}

export function Losses(losses: Answers["risk_losses"]) {
  const { attacker_losses, defender_losses, wins, holds, balanced, rules } = losses;
  const tallest = Math.max(...[...wins, ...holds].map(([, chance]) => chance));
  const chart = (title: string, axis: string, colour: Colour, bins: Bin[]) =>
    bins.length > 0 && (
      <div key={title}>
        <h3>{title}</h3>
        <BarChart
          {...{ title, axis, tallest }}
          certain={balanced}
          labels={bins.map(([label]) => label)}
          series={[{ label: "Chance", colour, chances: bins.map(([, chance]) => chance) }]}
        />
      </div>
    );
  return (
    <>
      <Facts
        facts={[
          average("Attacker loses", "attacker_losses", attacker_losses),
          average("Defender loses", "defender_losses", defender_losses),
        ]}
      />
      <div class="charts">
        {chart("Chance to win, by losses", "Attackers lost", "attacker", wins)}
        {chart("Chance to hold, by losses", "Defenders lost", "defender", holds)}
      </div>
      <p class="hint">
        Losses are averages, and “likely” covers at least 9 battles in 10. Dice: {rules}.
      </p>
    </>
  );
}

export function Ladder({ ladder }: Pick<Answers["risk_odds"], "ladder">) {
  return (
    <dl class="ladder">
      {ladder.map(({ chance, troops_needed }) => (
        <div key={chance}>
          <dt>{roundPercent(chance)}</dt>
          <dd>
            {troops_needed === null ? (
              "too many"
            ) : (
              <Value name={`needed_${chance}`} value={troops_needed} text={number(troops_needed)} />
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function TargetField({ forPath }: { forPath: boolean }) {
  const [value, onChange] = useField("chance");
  const id = useId();
  return (
    <div class="field target">
      <label for={id}>
        {forPath ? "Target chance for the whole path" : "Another target chance"}
      </label>
      <TextInput {...{ id, value, onChange }} argument="chance" placeholder="such as 75%" decimal />
      <Problem argument="chance" />
    </div>
  );
}

export function Needed({ chance, troops_needed, territories }: Answers["risk_needed"]) {
  return (
    <p role="status">
      <strong>
        <Value name="troops_needed" value={troops_needed} text={number(troops_needed)} />
      </strong>{" "}
      for a chance of {roundPercent(chance)}
      {territories > 1 && ` to take all ${territories} territories`}.
    </p>
  );
}

export function PathResult(path: Answers["risk_path"]) {
  const { defenders, capture_chances, win_chance, arrivals, balanced } = path;
  const taken = (
    <Value name="path_win_chance" value={win_chance} text={percent(win_chance, balanced)} />
  );
  return (
    <>
      <Facts
        facts={[
          [`All ${defenders.length} taken`, taken],
          ...(arrivals ? [average("Arriving, if so", "arrivals", arrivals)] : []),
        ]}
      />
      <BarChart
        title="The chance of taking each territory"
        axis="Territory (its defenders)"
        tallest={1}
        certain={balanced}
        labels={defenders.map((count, place) => `${place + 1} (${number(count)})`)}
        series={[{ label: "Taken", colour: "attacker", chances: capture_chances }]}
      />
    </>
  );
}
