// The ways of entering an army's counts.

import { useState } from "preact/hooks";
import { atMost } from "../state/game.ts";
import { useField } from "../ui/context.ts";
import { Menu, Problem, Stepper, type Steps, type TextProps } from "../ui/inputs.tsx";
import type { Army } from "./army.ts";
import type { Fight } from "./battlefield.ts";
import { inWords, type Unit, unitLabel } from "./editions.ts";

type StepsOf = (piece: string) => Steps & Partial<TextProps>;

export function PieceStepper(props: { army: Army; piece: string; steps?: StepsOf }) {
  const { army, piece, steps = () => ({ blank: 0 }) } = props;
  const [typed, onChange] = useField(army.key(piece));
  const own: ReturnType<StepsOf> = steps(piece);
  const value = atMost(typed, own.most ?? 0);
  const label = `${army.part.label}: ${inWords(piece)}`;
  const argument = `${army.part.argument}.${piece}`;
  return <Stepper {...{ value, onChange, label, argument }} name={label} {...own} />;
}

/** A game with more kinds than this lists only those in use. The editions have fewer. */
export const MOST_LISTED = 16;

export function KindMenu(props: { owner: string; pieces: string[]; onPick(piece: string): void }) {
  const { owner, pieces, onPick } = props;
  if (!pieces.length) return null;
  const choices = [...pieces].sort().map((piece) => [piece, unitLabel(piece)] as const);
  return (
    <Menu
      label={`${owner}: another kind of unit`}
      value=""
      onChange={onPick}
      choices={[["", "Another kind of unit…"], ...choices]}
    />
  );
}

/** The pieces to list, and a menu of the others. One that is listed stays, even if it is emptied. */
function useListed(armies: Army[], pieces: string[]) {
  const [listed] = useState(() => new Set<string>());
  const [, setPicked] = useState("");
  if (pieces.length <= MOST_LISTED) return { shown: pieces, menu: null };
  for (const piece of pieces) if (armies.some((army) => army.has(piece))) listed.add(piece);
  const pick = (piece: string) => {
    listed.add(piece);
    setPicked(piece);
  };
  const owner = armies.map(({ part }) => part.label).join(" and ");
  const others = pieces.filter((piece) => !listed.has(piece));
  return {
    shown: pieces.filter((piece) => listed.has(piece)),
    menu: <KindMenu owner={owner} pieces={others} onPick={pick} />,
  };
}

/** A row for each piece, and a column for each side. */
export function BothSides(props: Omit<Fight, "sea"> & { values?: boolean }) {
  const { attacker, defender, values = true } = props;
  const armies = [attacker, defender];
  const units = attacker.edition.units.filter((unit) => armies.some((a) => a.units.includes(unit)));
  const { shown, menu } = useListed(
    armies,
    units.flatMap(({ pieces }) => pieces),
  );
  const row = (unit: Unit, piece: string) => (
    <div key={piece}>
      <div class="unit">
        <span>
          {unitLabel(piece)}{" "}
          <small>{values ? `${unit.cost} · ${unit.attack}/${unit.defence}` : unit.cost}</small>
        </span>
        {armies.map((army) => (
          <div key={army.part.side} class={army.colour}>
            {army.units.includes(unit) && <PieceStepper {...{ army, piece }} />}
          </div>
        ))}
      </div>
      {armies.map(({ part }) => (
        <Problem key={part.side} argument={`${part.argument}.${piece}`} />
      ))}
    </div>
  );
  // Each count has its side and unit in its label, so a screen reader needs no headings.
  return (
    <>
      <div class="units">
        <div class="unit" aria-hidden="true">
          <small>IPC cost{values && " · attack/defence"}</small>
          {armies.map(({ part, colour }) => (
            <b key={part.side} class={colour}>
              {part.label}
            </b>
          ))}
        </div>
        {units.flatMap((unit) =>
          unit.pieces.filter((piece) => shown.includes(piece)).map((piece) => row(unit, piece)),
        )}
      </div>
      {menu}
      {armies.map(({ part }) => (
        <Problem key={part.side} argument={part.argument} />
      ))}
    </>
  );
}

/** One army's counts, side by side. */
export function Counts(props: { army: Army; pieces?: string[]; steps?: StepsOf }) {
  const { army, pieces = army.pieces, steps } = props;
  const { shown, menu } = useListed([army], pieces);
  return (
    <>
      <div class="counts">
        {shown.map((piece) => (
          <div key={piece} class="field">
            <span class="hint" aria-hidden="true">
              {unitLabel(piece)}
            </span>
            <PieceStepper {...{ army, piece, steps }} />
          </div>
        ))}
      </div>
      {menu}
      {shown.map((piece) => (
        <Problem key={piece} argument={`${army.part.argument}.${piece}`} />
      ))}
      <Problem argument={army.part.argument} />
    </>
  );
}
