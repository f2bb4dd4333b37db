// Playing a plan at the table: one battle at a time, and the move for what survived it.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { number } from "../../format.ts";
import { plainCount } from "../../state/game.ts";
import { useField } from "../../ui/context.ts";
import { Stepper } from "../../ui/inputs.tsx";
import { Button, Card, passFocusOn } from "../../ui/layout.tsx";
import type { Fought, Plan, PlannedAttack } from "./protocol.ts";

export const readPlayed = (text = "") => (text ? text.split(",").map(Number) : []);

function outcome({ source, target, moved_in }: Fought, isOver: boolean): string {
  if (!moved_in) return `${target} has held.`;
  if (isOver) return `${target} is taken. Move in as many as you like.`;
  return `${target} is taken. Move ${number(moved_in)} in from ${source}.`;
}

/** While `isStale`, the plan is for the battle before, and no result can be entered. */
export function Follow({ plan, isStale }: { plan: Plan; isStale: boolean }) {
  const { fought, board, placement } = plan;
  const [played, setPlayed] = useField("played");
  const margins = readPlayed(played).slice(0, fought.length);
  const [last, next] = [fought.at(-1), plan.ahead[0]];
  const isDone = board.every(({ role }) => role !== "target");
  const ending = isDone
    ? "Every target is taken."
    : "The targets that are left cannot all be taken. Remove some from the board to plan for the rest.";
  return (
    <Card title="Follow the plan">
      <div class="instructions" role="status">
        {last && <p>{outcome(last, isDone)}</p>}
        {Object.entries(placement).map(([name, troops]) => (
          <p key={name}>
            Place {number(troops)} on {name}.
          </p>
        ))}
        <p>
          <strong>
            {next
              ? `From ${next.source}, attack ${next.target} (${number(next.defenders)}).`
              : ending}
          </strong>
        </p>
      </div>
      {next && (
        <Result
          attack={next}
          onResult={(margin) => isStale || setPlayed([...margins, margin].join())}
        />
      )}
      {last && <WayBack margins={margins} />}
    </Card>
  );
}

/** For a conquest that is under way, while it has no plan. */
export function Unplanned({ margins }: { margins: number[] }) {
  return (
    <Card title="Follow the plan">
      <p>
        {margins.length > 1 ? `${margins.length} battles have` : "One battle has"} been played. The
        map will show the board as it stands once the plan has come.
      </p>
      <WayBack margins={margins} />
    </Card>
  );
}

function WayBack({ margins }: { margins: number[] }) {
  const [, setPlayed] = useField("played");
  const back = () => setPlayed(margins.slice(0, -1).join(), "The last battle is taken back.");
  return (
    <div class="pair">
      <Button onClick={back}>Back a battle</Button>
      <Button onClick={() => setPlayed("", "The conquest is back at its start.")}>
        Start again
      </Button>
    </div>
  );
}

function Result({ attack, onResult }: { attack: PlannedAttack; onResult(margin: number): void }) {
  const stays = useField("stack")[0] ? 1 : 0;
  const battle = JSON.stringify(attack);
  return (
    <>
      <Count
        id="survivors"
        battle={battle}
        label={`${stays ? "Troops" : "Attackers"} left in ${attack.source} after the win`}
        range={[1 + stays, attack.attackers + stays]}
        when="before any move in"
        action="Won"
        onCount={(count) => onResult(count - stays)}
      />
      <Count
        id="holding"
        battle={battle}
        label={`Or, after a defeat, the defenders of ${attack.target}`}
        range={[1, attack.defenders]}
        when="once your attackers have fallen"
        action="Lost"
        onCount={(count) => onResult(-count)}
      />
    </>
  );
}

interface CountProps {
  id: string;
  battle: string;
  label: string;
  range: [least: number, most: number];
  when: string;
  action: string;
  onCount(count: number): void;
}

function Count({ id, battle, label, range, when, action, onCount }: CountProps) {
  // The count is dropped with its battle, but the field stays, and so keeps the focus.
  const [entry, setEntry] = useState({ battle, typed: "", isSent: false });
  const { typed, isSent } = entry.battle === battle ? entry : { typed: "", isSent: false };
  const [least, most] = range;
  const count = plainCount(typed);
  const isPossible = count !== null && least <= count && count <= most;

  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const element = form.current;
    return () => passFocusOn(element);
  }, []);

  return (
    <form
      ref={form}
      class="field"
      onSubmit={(event) => {
        event.preventDefault();
        setEntry({ battle, typed: isPossible ? "" : typed, isSent: !isPossible });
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
          onChange={(typed) => setEntry({ battle, typed, isSent: false })}
        />
        <button type="submit" data-once>
          {action}
        </button>
      </div>
      {isSent && (
        <p class="problem" role="alert">
          Enter a count from {least} to {number(most)}, as they stand {when}.
        </p>
      )}
    </form>
  );
}
