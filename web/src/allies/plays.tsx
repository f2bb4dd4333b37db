// The two answers to a battle: with the usual orders of loss, and with best play.

import { type Asked, useAnswer } from "../engine/hooks.ts";
import { useField } from "../ui/context.ts";
import type { Report } from "../ui/report.tsx";
import { Value } from "../ui/results.tsx";
import { useSlow } from "../ui/status.tsx";
import { type BATTLE, BEST_PLAY, type BestPlay, type Question } from "./protocol.ts";

interface Plays {
  usual: Asked<Report>;
  best: Asked<BestPlay>;
  isBest: boolean;
  /** The one that the player has chosen, and its question. */
  chosen: Asked<Report>;
  question: Question;
}

/** Best play is asked for once the usual answer has come, so it never holds that up. */
export function usePlays(kind: typeof BATTLE, question: Question, isAsked: boolean): Plays {
  const [play] = useField("play");
  const usual = useAnswer(kind, isAsked ? question : null);
  const look = useAnswer(BEST_PLAY, { ...question, of: kind.path, patient: false }, usual, !play);
  const { options, report } = look.answer ?? {};
  const isBest = !!play && options !== null && usual.answer !== null;
  const waits = isBest && !!options && !report;
  const slow = useAnswer(
    BEST_PLAY,
    waits ? { ...question, of: kind.path, patient: true } : null,
    look,
  );
  const best = waits ? slow : look;
  if (!isBest) return { usual, best, isBest, chosen: usual, question };
  return {
    usual,
    best: { ...best, answer: best.answer ?? look.answer },
    isBest,
    chosen: usual.isDue
      ? { ...usual, answer: best.answer?.report ?? null }
      : { ...best, answer: best.answer?.report ?? null },
    question: { ...question, options: { ...question.options, ...options } },
  };
}

const GOALS: Record<string, string> = { swing: "for IPC", sink: "to sink", hold: "to hold" };

/** Each play's chance, on a button that chooses it for the details. */
export function PlayChoice({ usual, best, isBest }: Plays) {
  const { options, report = null } = best.answer ?? {};
  // Only its answer tells whether there is a choice, and the card is not complete until then.
  if (!options || !usual.answer) return best.busy ? <span hidden aria-busy /> : null;
  const label = `Playing ${GOALS[options.goal] ?? "to win"}`;
  return (
    <div class="segmented plays" role="radiogroup" aria-label="How both sides take their losses">
      <Play name="usual" label="Usual losses" asked={usual} isChosen={!isBest} />
      <Play name="best" label={label} asked={{ ...best, answer: report }} isChosen={isBest} />
    </div>
  );
}

function Play(props: { name: string; label: string; asked: Asked<Report>; isChosen: boolean }) {
  const { name, label, asked, isChosen } = props;
  const [, setPlay] = useField("play");
  const figure = asked.answer?.headline.find((part) => part.kind === "Odds");
  const chance = figure?.kind === "Odds" && figure.figures[0];
  return (
    <label aria-busy={asked.busy}>
      <input
        type="radio"
        name="play"
        checked={isChosen}
        onChange={() => setPlay(name === "best" ? name : "")}
      />
      <span>{label}</span>{" "}
      <b class={useSlow(asked.busy) ? "stale" : undefined}>
        {chance ? <Value {...chance} name={`${name}_chance`} /> : asked.busy ? "…" : "work out"}
      </b>
    </label>
  );
}
