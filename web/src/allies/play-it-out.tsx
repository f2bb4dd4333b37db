// Playing the battle at the table, round by round: the hits, the losses, and whether to press on.

import { useState } from "preact/hooks";
import { type Asked, useAnswer } from "../engine/hooks.ts";
import { type Fields, plainCount } from "../state/game.ts";
import { useForm } from "../ui/context.ts";
import { Showing } from "../ui/form.tsx";
import { Menu, Stepper } from "../ui/inputs.tsx";
import { Button, Fold } from "../ui/layout.tsx";
import { Parts, Whole } from "../ui/report.tsx";
import { Value } from "../ui/results.tsx";
import { Faded, Status, useSlow } from "../ui/status.tsx";
import { SIDES, type Side } from "./army.ts";
import type { Battlefield } from "./battlefield.ts";
import { Marked } from "./controls.tsx";
import { Counts } from "./counts.tsx";
import { inWords } from "./editions.ts";
import { retreatsOf } from "./options.ts";
import {
  afterRetreat,
  afterRound,
  aStepBack,
  atTheStart,
  kindOf,
  logOf,
  positionOf,
  withCount,
} from "./position.ts";
import {
  type Entered,
  NEXT_ROUND,
  type Standing,
  type TypedForce,
  type Volley,
} from "./protocol.ts";

interface PlayProps {
  field: Battlefield;
  /** The battle from its start, which says what is wrong with the form. */
  battle: Asked<unknown>;
  standing: Asked<Standing>;
  entering: ReturnType<typeof useEntering>;
}

const NOTHING: Entered = { hits: {}, picks: {} };

/** The round that is being entered. The page keeps it, so that it outlasts a closed fold. */
export const useEntering = () => useState({ round: "", ...NOTHING });

const inAList = (force: TypedForce) =>
  Object.entries(force)
    .flatMap(([piece, count]) =>
      plainCount(count) === 0 ? [] : `${count}\u00a0×\u00a0${inWords(piece)}`,
    )
    .join(", ") || "nothing";

/** A position that is set aside is not shown, and the first step of another replaces it. */
export function PlayItOut(props: PlayProps) {
  const { change } = useForm();
  const keys = Object.keys(props.field.setAside);
  const emptied = Object.fromEntries(keys.map((key) => [key, ""]));
  const replace = (changes: Fields) =>
    change({ ...emptied, ...changes }, "The rounds of the last battle are dropped.");
  return (
    <Showing fields={emptied} change={keys.length ? replace : change}>
      <Play {...props} />
    </Showing>
  );
}

function Play({ field, battle, standing, entering }: PlayProps) {
  const { change } = useForm();
  const { left } = positionOf(field);
  const steps = logOf(field).length;
  const { advice, stays } = standing.answer ?? {};
  const rules = retreatsOf(field.attacker).filter(({ name }) => name !== "rounds");
  return (
    <Marked asked={standing}>
      <div class="left">
        {SIDES.map((side) => (
          <p key={side}>
            <b class={side}>{field[side].part.label}</b> {inAList(left[side])}
          </p>
        ))}
      </div>
      {advice && <Faded asked={standing}>{() => <Parts parts={advice.headline} />}</Faded>}
      {stays && (
        <Button disabled={standing.busy} onClick={() => change(afterRetreat(field, stays))}>
          Retreat
        </Button>
      )}
      {(!field.hasPosition || advice) && (
        <NextRound {...{ field, entering }} after={field.hasPosition ? standing : battle} />
      )}
      {field.hasPosition && (
        <div class="pair">
          {steps > 0 && (
            <Button onClick={() => change(aStepBack(field), "The last step is taken back.")}>
              Back a step
            </Button>
          )}
          <Button onClick={() => change(atTheStart(field), "Both sides are back at the start.")}>
            Start again
          </Button>
        </div>
      )}
      <div>
        <Fold title="Set what is left by hand" inUse={field.hasPosition && !steps}>
          {SIDES.map((side) => (
            <ByHand key={side} {...{ field, side }} left={left[side]} />
          ))}
        </Fold>
        {advice && (
          <Fold title="More about this position">
            <p class="hint">
              The pinned chance is for a fight to the end, with both sides playing to win. Whether
              to retreat is decided by{" "}
              {rules.length ? "your retreat rules" : "the mean swing in IPC"}.
              {field.waves.length > 0 && " Later waves are left out."}
            </p>
            <Faded asked={standing}>{() => <Whole report={{ ...advice, headline: [] }} />}</Faded>
          </Fold>
        )}
      </div>
    </Marked>
  );
}

function ByHand({ field, side, left }: { field: Battlefield; side: Side; left: TypedForce }) {
  const { change } = useForm();
  const steps = (piece: string) => ({
    most: field[side].count(kindOf(field, side, piece)),
    placeholder: left[piece],
    from: plainCount(left[piece]) ?? undefined,
    onChange: (text: string) => change(withCount(field, side, piece, text)),
  });
  return (
    <fieldset>
      <legend class={side}>{field.left(side).part.label}</legend>
      <Counts army={field.left(side)} steps={steps} />
    </fieldset>
  );
}

type RoundProps = Pick<PlayProps, "field" | "entering"> & { after: Asked<unknown> };

function NextRound({ field, after, entering: [entry, setEntry] }: RoundProps) {
  const { change } = useForm();
  const log = logOf(field);
  const is_first = !field.hasPosition;
  // What is entered is dropped with its round.
  const round = JSON.stringify([field.kind, log, positionOf(field).left]);
  const { hits, picks } = entry.round === round ? entry : NOTHING;
  const asked = useAnswer(NEXT_ROUND, { ...positionOf(field), is_first, hits, picks }, after);
  const { volleys = [], left } = asked.answer ?? {};
  const isReady = !asked.busy && !volleys.some(({ fault }) => fault);
  const isCounted = (is_first || log[0] === "start") && !field.withdrawn.present.length;

  function end(): void {
    if (left) change(afterRound(field, left));
    setEntry({ round, ...NOTHING });
  }
  return (
    <>
      <h3 class="stage">{isCounted ? `Round ${log.length + 1}` : "The next round"}</h3>
      {volleys.map((volley) => (
        <VolleyForm
          key={volley.name}
          {...{ volley, hits }}
          isBusy={asked.busy}
          onHits={(name, count) => setEntry({ round, hits: { ...hits, [name]: count }, picks: {} })}
          onPick={(place) => setEntry({ round, hits, picks: { ...picks, [volley.name]: place } })}
        />
      ))}
      {left && (
        <div class="main-action">
          <Button disabled={!isReady} onClick={end}>
            End the round
          </Button>
        </div>
      )}
      <Status asked={asked} />
    </>
  );
}

interface VolleyProps {
  volley: Volley;
  hits: Entered["hits"];
  isBusy: boolean;
  onHits(name: string, count: number): void;
  onPick(place: number): void;
}

function VolleyForm({ volley, hits, isBusy, onHits, onPick }: VolleyProps) {
  const { name, title, counts, choices = [], pick = 0, fault } = volley;
  const side = name.endsWith(".defender") ? "defender" : "attacker";
  const [words, worth] = choices[pick] ?? [];
  const isStale = useSlow(isBusy);
  return (
    <fieldset class="volley">
      <legend class={side === "defender" ? "attacker" : "defender"}>{title}</legend>
      <div class="counts">
        {counts.map(({ name, label, most }) => {
          const called = [title, label.toLowerCase()].filter(Boolean).join(": ");
          return (
            <div key={name} class="field">
              {label && (
                <span class="hint" aria-hidden="true">
                  {label}
                </span>
              )}
              <Stepper
                name={called}
                label={called}
                argument={name}
                {...{ most }}
                blank={0}
                value={String(Math.min(hits[name] ?? 0, most) || "")}
                onChange={(text) => onHits(name, Math.max(0, plainCount(text) ?? 0))}
              />
            </div>
          );
        })}
      </div>
      {/* It keeps its height when empty, so that a tap above moves nothing below. */}
      {(fault || name !== "anti_air") && (
        <div class={`answer losses ${isStale ? "stale" : ""}`} aria-busy={isBusy}>
          <p class={fault ? "problem" : worth ? undefined : "hint"}>
            {fault ?? words ?? `The ${side} loses nothing`}{" "}
            {worth && (
              <small>
                ({worth.label} <Value {...worth} />)
              </small>
            )}
          </p>
          {choices.length > 1 && (
            <Menu
              label={`The ${side}’s losses, after the ${title.toLowerCase()}`}
              value={String(pick)}
              choices={choices.map(([words, { label, text }], place) => [
                String(place),
                `${words} (${label} ${text})`,
              ])}
              onChange={(place) => onPick(Number(place))}
            />
          )}
        </div>
      )}
    </fieldset>
  );
}
