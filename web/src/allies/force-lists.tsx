// Lists of forces with their chances. As a table's columns, they would be a word wide on a phone.

import { percent } from "../format.ts";
import type { Side } from "./army.ts";
import { forceInWords, unbroken } from "./editions.ts";
import type { Battle } from "./protocol.ts";

interface Entry {
  chance: string;
  lines: [side: Side, lead: string, force: string][];
}

function ForceList({ entries }: { entries: Entry[] }) {
  return (
    <ul class="force-list">
      {entries.map(({ chance, lines }, place) => (
        <li key={place}>
          <span>{chance}</span>
          {lines.map(([side, lead, force]) => (
            <p key={side}>
              <b class={side}>{lead}</b> {force}
            </p>
          ))}
          {lines.length === 0 && <p>Nobody</p>}
        </li>
      ))}
    </ul>
  );
}

export function Survivors({ outcomes }: Battle) {
  const line = (side: Side, lead: string, force: Record<string, number>): Entry["lines"] =>
    Object.keys(force).length ? [[side, lead, forceInWords(force)]] : [];
  const entries = outcomes.map(({ attackers, defenders, chance }) => ({
    chance: percent(chance),
    lines: [...line("attacker", "Attacker", attackers), ...line("defender", "Defender", defenders)],
  }));
  return <ForceList entries={entries} />;
}

export function RetreatRule({ rows, instructions, partial }: NonNullable<Battle["retreat"]>) {
  const entries = rows.map(
    ([chance, force, condition]): Entry => ({
      chance,
      lines: [
        ["attacker", "With", unbroken(force)],
        ["defender", "retreat from", unbroken(condition)],
      ],
    }),
  );
  return (
    <>
      <p>
        {instructions} {partial && "For any other position, open “Press on or retreat?”."}
      </p>
      {entries.length > 0 && (
        <>
          <ForceList entries={entries} />
          <p class="hint">Beside each line is the chance of retreating by it.</p>
        </>
      )}
    </>
  );
}
