import type { Bin } from "../engine/protocol.ts";
import { number, percent, roundPercent } from "../format.ts";
import { type Colour, Histogram } from "../ui/chart.tsx";
import { average, Chance, type Fact, Facts, Table, Value } from "../ui/results.tsx";
import { Odds } from "../ui/verdict.tsx";
import type { Chances, Ladder, Losses, Needed, Path } from "./protocol.ts";

// A longer path would fill the pinned card. The form and the table have every territory.
const MOST_PINNED_STEPS = 4;

export function Headline({
  win_chance,
  certain,
  path,
  retreats,
}: Chances & { retreats?: boolean }) {
  const steps = path?.steps ?? [];
  const [name, wins, fails] = path
    ? ["path_win_chance", `All ${steps.length} taken`, "Stopped on the way"]
    : ["win_chance", "Attacker wins", retreats ? "Attacker retreats or falls" : "Defender holds"];
  return (
    <>
      <Odds
        certain={certain}
        shares={[
          { name, label: wins, chance: win_chance },
          { name: "loss_chance", label: fails, chance: 1 - win_chance },
        ]}
      />
      {path && steps.length <= MOST_PINNED_STEPS && (
        <p class="hint">
          In turn: {steps.map(({ chance, certain }) => percent(chance, certain)).join(" → ")}
        </p>
      )}
    </>
  );
}

export function PathResult({ steps, mean_loss, arrivals }: Path) {
  const lost = <Value name="path_mean_loss" value={mean_loss} text={number(mean_loss, 1)} />;
  return (
    <>
      <Facts
        facts={[
          ["Attacker loses in all", lost, "on average"],
          ...(arrivals ? [average("Arriving, if all fall", "arrivals", arrivals)] : []),
        ]}
      />
      <Table
        caption="The chance of taking each territory"
        headings={["Territory", "Defenders", "Taken"]}
        rows={steps.map(({ defenders, chance, certain }, place) => [
          place + 1,
          number(defenders),
          <Chance key={place} name={`taken_${place + 1}`} value={chance} certain={certain} />,
        ])}
      />
    </>
  );
}

export function LossesResult(losses: Losses) {
  const { attacker_losses, defender_losses, wins, holds, balanced, rules } = losses;
  const { attacker_losses_if_won: won, defender_losses_if_held: held } = losses;
  const tallest = Math.max(...[...wins, ...holds].map(({ chance }) => chance));
  const chart = (title: string, axis: string, colour: Colour, bins: Bin[], cost: Fact | null) =>
    cost && (
      <div key={title}>
        <h3>{title}</h3>
        <p class="hint">
          {cost[0]} <strong>{cost[1]}</strong> on average, {cost[2]}.
        </p>
        <Histogram {...{ title, axis, tallest, colour, bins }} certain={balanced} />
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
        {chart(
          "Chance to win, by losses",
          "Attackers lost",
          "attacker",
          wins,
          won && average("A win costs", "attacker_losses_if_won", won),
        )}
        {chart(
          "Chance to hold, by losses",
          "Defenders lost",
          "defender",
          holds,
          held && average("Holding costs", "defender_losses_if_held", held),
        )}
      </div>
      <p class="hint">
        Losses are averages, and “likely” covers at least 9 battles in 10. Dice: {rules}.
      </p>
    </>
  );
}

export function LadderResult({ rungs }: Ladder) {
  return (
    <dl class="ladder">
      {rungs.map(({ chance, troops_needed }) => (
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

export function NeededResult({ chance, troops_needed }: Needed) {
  return (
    <p role="status">
      <strong>
        <Value name="troops_needed" value={troops_needed} text={number(troops_needed)} />
      </strong>{" "}
      for a chance of {roundPercent(chance)}.
    </p>
  );
}
