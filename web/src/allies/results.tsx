import type { Answers, Force, Round } from "../engine/protocol.ts";
import { number, percent, signed } from "../format.ts";
import { BarChart, type Colour } from "../ui/chart.tsx";
import { Facts, Table, Value } from "../ui/results.tsx";
import { inWords } from "./editions.ts";

type Battle = Answers["allies_battle"];

// Rounds after the battle is this nearly over add nothing to the chart.
const LEAST_FIGHTING = 0.001;

const forceInWords = (force: Force) =>
  Object.entries(force)
    .map(([name, count]) => `${count} ${inWords(name)}`)
    .join(", ") || "none";

export function Outcomes(battle: Battle) {
  const shown = [
    ["attacker_captures", "Territory captured", !battle.sea],
    ["both_destroyed", "Both destroyed", true],
    ["retreated", "Attacker retreats", battle.retreated > 0],
    ["stalemate", "Stalemate", battle.stalemate > 0 || battle.sea],
  ] as const;
  return (
    <Facts
      facts={shown
        .filter(([, , applies]) => applies)
        .map(([name, label]) => [
          label,
          <Value key={name} name={name} value={battle[name]} text={percent(battle[name])} />,
        ])}
    />
  );
}

export function Swing({ attacker_ipc_lost, defender_ipc_lost, ipc_swing, swing_bins }: Battle) {
  const mean = (name: string, value: number, text = number(value, 1)) => (
    <Value name={name} value={value} text={text} />
  );
  const favours = ([label]: [string, number]): Colour => {
    if (label === "0") return "neutral";
    return label.includes("-") ? "defender" : "attacker";
  };
  return (
    <>
      <Facts
        facts={[
          ["Mean swing", mean("ipc_swing", ipc_swing.mean, signed(ipc_swing.mean))],
          ["Attacker loses", mean("attacker_ipc_lost", attacker_ipc_lost.mean)],
          ["Defender loses", mean("defender_ipc_lost", defender_ipc_lost.mean)],
        ]}
      />
      <BarChart
        title="IPC swing"
        axis="Defender’s IPC loss less the attacker’s"
        labels={swing_bins.map(([label]) => label.replaceAll("-", "−"))}
        series={[
          {
            label: "Chance",
            colour: swing_bins.map(favours),
            chances: swing_bins.map(([, p]) => p),
          },
        ]}
      />
    </>
  );
}

export function Survivors({ outcomes }: Battle) {
  return (
    <Table
      caption="Likeliest survivors"
      headings={["Attacker", "Defender", "Chance"]}
      words={2}
      rows={outcomes.map(({ attackers, defenders, chance }) => [
        forceInWords(attackers),
        forceInWords(defenders),
        percent(chance),
      ])}
    />
  );
}

export function RetreatRule({ retreat_rule }: Battle) {
  return (
    <Table
      caption="When to retreat"
      headings={["With", "Retreat from", "Chance"]}
      words={2}
      rows={retreat_rule.map(({ attackers, condition, chance }) => [
        forceInWords(attackers),
        inWords(condition),
        percent(chance),
      ])}
    />
  );
}

const STANDINGS: [keyof Round, string, Colour][] = [
  ["attacker_wins", "Attacker won", "attacker"],
  ["defender_wins", "Defender won", "defender"],
  ["both_destroyed", "Both destroyed", "neutral"],
  ["unresolved", "Retreat or stalemate", "mixed"],
  ["fighting", "Still fighting", "line"],
];

export function Rounds(answer: Answers["allies_rounds"]) {
  const settled = answer.rounds.findIndex(({ fighting }) => fighting < LEAST_FIGHTING);
  const rounds = settled < 0 ? answer.rounds : answer.rounds.slice(0, settled + 1);
  const standings = STANDINGS.filter(([name]) => rounds.some((round) => round[name] > 0));
  const cell = (round: Round, name: keyof Round, text: string) => (
    <Value name={`${name}_${round.round}`} value={round[name]} text={text} />
  );
  return (
    <BarChart
      title="Round by round"
      axis="After round"
      tallest={1}
      labels={rounds.map(({ round }) => String(round))}
      series={standings.map(([name, label, colour]) => ({
        label,
        colour,
        chances: rounds.map((round) => round[name]),
      }))}
      table={{
        headings: [
          "Round",
          ...standings.map(([, label]) => label),
          "Attacker’s units",
          "Defender’s units",
        ],
        rows: rounds.map((round) => [
          round.round,
          ...standings.map(([name]) => cell(round, name, percent(round[name]))),
          cell(round, "attacker_units", number(round.attacker_units, 1)),
          cell(round, "defender_units", number(round.defender_units, 1)),
        ]),
      }}
    />
  );
}
