import { number, percent, signed } from "../format.ts";
import { BarChart, type Colour, Histogram } from "../ui/chart.tsx";
import { Chance, Facts, Table, Value } from "../ui/results.tsx";
import { Odds } from "../ui/verdict.tsx";
import { inWords } from "./editions.ts";
import type { Battle, Force, Round } from "./protocol.ts";

// Rounds after the battle is this nearly over add nothing to the chart.
const LEAST_FIGHTING = 0.001;
// A difference of two chances that is smaller than this is their rounding.
const ROUNDING = 1e-12;

const forceInWords = (force: Force) =>
  Object.entries(force)
    .map(([name, count]) => `${count} ${inWords(name)}`)
    .join(", ") || "none";

/** On land the attacker is after the territory, which aircraft alone cannot take. */
export function Headline(battle: Battle) {
  const { sea, attacker_wins, attacker_captures, defender_wins } = battle;
  const uncaptured = attacker_wins - attacker_captures;
  return (
    <Odds
      certain={battle.pruned === 0}
      shares={[
        sea
          ? { name: "attacker_wins", label: "Attacker wins", chance: attacker_wins }
          : { name: "attacker_captures", label: "Attacker captures", chance: attacker_captures },
        { name: "defender_wins", label: "Defender wins", chance: defender_wins },
      ]}
      between={[
        {
          name: "uncaptured",
          label: "Wins without capturing",
          chance: sea || uncaptured < ROUNDING ? 0 : uncaptured,
          colour: "faint",
        },
        {
          name: "retreated",
          label: "Attacker retreats",
          chance: battle.retreated,
          colour: "mixed",
        },
        { name: "stalemate", label: "Stalemate", chance: battle.stalemate, colour: "line" },
        { name: "both_destroyed", label: "Both destroyed", chance: battle.both_destroyed },
      ]}
    />
  );
}

export function Outcomes(battle: Battle) {
  const endings = [
    ["attacker_wins", battle.sea ? "Attacker wins" : "Attacker wins, with or without capturing"],
    ["defender_wins", "Defender wins"],
    ["both_destroyed", "Both destroyed"],
    ["retreated", "Attacker retreats"],
    ["stalemate", "Stalemate: neither can hit the other"],
  ] as const;
  const isSettled = endings.filter(([name]) => battle[name] > 0).length === 1;
  const rows = endings
    .filter(([name], place) => place < 3 || battle[name] > 0)
    .map(([name, label]) => {
      const certain = battle.pruned === 0 && (isSettled || battle[name] === 0);
      return [label, <Chance key={name} name={name} value={battle[name]} certain={certain} />];
    });
  return <Table caption="Outcomes" headings={["Ending", "Chance"]} rows={rows} />;
}

export function Swing({ attacker_ipc_lost, defender_ipc_lost, ipc_swing, swing_bins }: Battle) {
  const mean = (name: string, value: number, text = number(value, 1)) => (
    <Value name={name} value={value} text={text} />
  );
  return (
    <>
      <Facts
        facts={[
          ["Mean swing", mean("ipc_swing", ipc_swing, signed(ipc_swing))],
          ["Attacker loses", mean("attacker_ipc_lost", attacker_ipc_lost)],
          ["Defender loses", mean("defender_ipc_lost", defender_ipc_lost)],
        ]}
      />
      <p class="hint">Losses are in IPC (industrial production credits), what the units cost.</p>
      <Histogram
        title="IPC swing"
        axis="Defender’s loss less the attacker’s"
        bins={swing_bins}
        colour="sign"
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
      most={7}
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
