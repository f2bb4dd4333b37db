import { useLayoutEffect, useState } from "preact/hooks";
import { engine } from "./engine.ts";
import { type Kind, type Refusal, type Reply, refusalOf, type Startup } from "./protocol.ts";

export interface Asked<Answer> {
  /** While `busy` this is the previous answer, to be shown faded. */
  answer: Answer | null;
  refusal: Refusal | null;
  busy: boolean;
  /** Busy, and not merely waiting for the question that it comes after. */
  isDue: boolean;
  progress: number | null;
  /** Why the question waits for `resume`. */
  paused: "cancelled" | "memory" | null;
  cancel(): void;
  resume(): void;
}

const OUT_OF_MEMORY = refusalOf("This device ran out of memory.");

/**
 * Keeps the answer to `question` up to date; null asks nothing. A question that comes `after`
 * another is asked once that has an answer. One that `isExtra` gives way to all others.
 */
export function useAnswer<Question, Answer>(
  kind: Kind<Question, Answer>,
  question: Question | null,
  after?: Asked<unknown>,
  isExtra = false,
): Asked<Answer> {
  const isWanted = question !== null && after?.answer !== null;
  const text = isWanted ? JSON.stringify({ ...question, kind: kind.path }) : null;
  const [last, setLast] = useState<{ text: string; reply: Reply<Answer> } | null>(null);
  const [progress, setProgress] = useState<number | null>(null);
  const [pause, setPause] = useState<{ text: string; why: "cancelled" | "memory" } | null>(null);
  const [unlimitedText, setUnlimitedText] = useState<string | null>(null);

  const paused = pause?.text === text ? pause.why : null;
  const busy = text !== null && text !== last?.text && !paused;
  const isDue = busy && !after?.busy;
  if (pause && !paused) setPause(null);

  useLayoutEffect(() => {
    setProgress(null);
    if (!text || !isDue) return;
    const unlimited = text === unlimitedText;
    return engine.ask({
      question: text,
      unlimited,
      isExtra,
      onProgress: setProgress,
      onReply(reply) {
        if (!("outOfMemory" in reply)) setLast({ text, reply: reply as Reply<Answer> });
        else if (unlimited) setLast({ text, reply: { refusal: OUT_OF_MEMORY } });
        else setPause({ text, why: "memory" });
      },
    });
  }, [text, isDue]);

  const reply = text === null || paused ? undefined : last?.reply;
  return {
    answer: reply && "answer" in reply ? reply.answer : null,
    refusal: reply && "refusal" in reply && !busy ? reply.refusal : null,
    busy,
    isDue,
    progress,
    paused,
    cancel: () => text && setPause({ text, why: "cancelled" }),
    resume() {
      if (paused === "memory") setUnlimitedText(text);
      setPause(null);
    },
  };
}

/**
 * A question that is too slow to ask unbidden: `ask` starts it, and a change to it withdraws it.
 * `onAnswer` is for an answer that changes the form.
 */
export function useRequest<Question, Answer>(
  kind: Kind<Question, Answer>,
  question: Question | null,
  onAnswer?: (answer: Answer) => void,
): Asked<Answer> & { ask(): void } {
  const [request, setRequest] = useState<{ text: string; serial: number } | null>(null);
  const text = JSON.stringify(question);
  const isCurrent = question !== null && request?.text === text;
  if (request && !isCurrent) setRequest(null);
  // The serial number makes a second request for the same thing a new question.
  const asked = useAnswer(kind, isCurrent ? { ...question, serial: request.serial } : null);
  const fresh = asked.busy ? null : asked.answer;

  useLayoutEffect(() => {
    if (fresh) onAnswer?.(fresh);
  }, [fresh]);
  return { ...asked, answer: fresh, ask: () => setRequest({ text, serial: performance.now() }) };
}

export function useStartup(): Startup {
  const [startup, setStartup] = useState(engine.startup);
  useLayoutEffect(() => engine.watch(setStartup), []);
  return startup;
}
