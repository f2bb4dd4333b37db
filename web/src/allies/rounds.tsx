import { number, percent } from "../format.ts";
import { BarChart, type Colour } from "./old/chart.tsx";
import { Value } from "./old/results.tsx";
import type { Round } from "./protocol.ts";

// Rounds after the battle is this nearly over add nothing to the chart.
const LEAST_FIGHTING = 0.001;

const STANDINGS: [keyof Round, string, Colour][] = [
  ["attacker_wins", "Attacker won", "attacker"],
  ["defender_wins", "Defender won", "defender"],
  ["both_destroyed", "Both destroyed", "neutral"],
  ["unresolved", "Retreat or stalemate", "mixed"],
  ["fighting", "Still fighting", "line"],
];

export function Rounds(answer: { rounds: Round[] }) {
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
