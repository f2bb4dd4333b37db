// Playing a plan at the table: one battle at a time, and the move for what survived it.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { number } from "../../format.ts";
import { plainCount } from "../../state/game.ts";
import { useField } from "../../ui/context.ts";
import { Stepper } from "../../ui/inputs.tsx";
import { Button, Card } from "../../ui/layout.tsx";
import type { Course, Fought } from "./course.ts";
import type { Plan, PlannedAttack } from "./protocol.ts";

function outcome({ attack: { source, target }, margin, hasFailed, moveIn }: Fought): string {
  if (margin <= 0) return `${target} has held.`;
  if (hasFailed) return `${target} is taken, but with too few left to go on.`;
  if (moveIn === null) return `${target} is taken. Move in as many as you like.`;
  return `${target} is taken. Move ${number(moveIn)} in from ${source}.`;
}

export function Follow({ plan, course: { fought, next } }: { plan: Plan; course: Course }) {
  const [, setPlayed] = useField("played");
  const margins = fought.map((battle) => battle.margin);
  const last = fought.at(-1);
  const placed = Object.entries(plan.placement).filter(([, troops]) => troops > 0);
  const ending = last?.hasFailed
    ? "This plan has failed. Enter the board as it stands to see what is left to try."
    : "Every target is taken.";
  return (
    <Card title="Follow the plan">
      <div class="instructions" role="status">
        {last ? (
          <p>{outcome(last)}</p>
        ) : (
          placed.map(([name, troops]) => (
            <p key={name}>
              Place {number(troops)} on {name}.
            </p>
          ))
        )}
        <p>
          <strong>
            {next
              ? `From ${next.source}, attack ${next.target} (${number(next.defenders)}).`
              : ending}
          </strong>
        </p>
      </div>
      {next && (
        <Result attack={next} onResult={(margin) => setPlayed([...margins, margin].join())} />
      )}
      {last && (
        <div class="pair">
          <Button onClick={() => setPlayed(margins.slice(0, -1).join())}>Back a battle</Button>
          <Button onClick={() => setPlayed("")}>Start again</Button>
        </div>
      )}
    </Card>
  );
}

function Result({ attack, onResult }: { attack: PlannedAttack; onResult(margin: number): void }) {
  const stays = useField("stack")[0] ? 1 : 0;
  return (
    <>
      <Count
        id="survivors"
        attack={attack}
        label={`${stays ? "Troops" : "Attackers"} left in ${attack.source} after the win`}
        range={[1 + stays, attack.most + stays]}
        when="before any move in"
        action="Next"
        onCount={(count) => onResult(count - stays)}
      >
        {attack.defeats.length === 0 && (
          <Button onClick={() => onResult(0)}>The attack failed</Button>
        )}
      </Count>
      {attack.defeats.length > 0 && (
        <Count
          id="holding"
          attack={attack}
          label={`Or, after a defeat, the defenders of ${attack.target}`}
          range={[1, attack.defenders]}
          when="once your attackers have fallen"
          action="The attack failed"
          onCount={(count) => onResult(-count)}
        />
      )}
    </>
  );
}

interface CountProps {
  id: string;
  attack: PlannedAttack;
  label: string;
  range: [least: number, most: number];
  when: string;
  action: string;
  onCount(count: number): void;
  children?: ComponentChildren;
}

function Count({ id, attack, label, range, when, action, onCount, children }: CountProps) {
  // The count is dropped with its battle, but the field stays, and so keeps the focus.
  const [entry, setEntry] = useState({ attack, typed: "", isSent: false });
  const { typed, isSent } = entry.attack === attack ? entry : { typed: "", isSent: false };
  const [least, most] = range;
  const count = plainCount(typed);
  const isPossible = count !== null && least <= count && count <= most;

  // When the form goes, the focus passes to its card.
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const element = form.current;
    return () => {
      if (element?.contains(document.activeElement)) element.closest<HTMLElement>(".card")?.focus();
    };
  }, []);

  return (
    <form
      ref={form}
      class="field"
      onSubmit={(event) => {
        event.preventDefault();
        setEntry({ attack, typed: isPossible ? "" : typed, isSent: !isPossible });
        if (isPossible) onCount(count);
      }}
    >
      <label for={id}>{label}</label>
      <div class="pair">
        <Stepper
          {...{ id, least, most }}
          name={label}
          argument="played"
          value={typed}
          onChange={(typed) => setEntry({ attack, typed, isSent: false })}
        />
        <button type="submit">{action}</button>
      </div>
      {isSent && (
        <p class="problem" role="alert">
          Enter a count from {least} to {number(most)}, as they stand {when}.
        </p>
      )}
      {children}
    </form>
  );
}
