import { useLayoutEffect, useState } from "preact/hooks";
import { engine } from "./engine.ts";
import type { Answers, Kind, Questions, Refusal, Reply, Startup } from "./protocol.ts";

export interface Asked<Answer> {
  /** While `busy` this is the previous answer, to be shown faded. */
  answer: Answer | null;
  refusal: Refusal | null;
  busy: boolean;
  cancelled: boolean;
  progress: number | null;
  cancel(): void;
  retry(): void;
}

/** Keeps the answer to `question` up to date. With `hold` it is not asked yet. */
export function useAnswer<K extends Kind>(
  kind: K,
  question: Questions[K] | null,
  hold = false,
): Asked<Answers[K]> {
  const text = question && JSON.stringify({ kind, ...question });
  const [last, setLast] = useState<{ text: string; reply: Reply<Answers[K]> } | null>(null);
  const [progress, setProgress] = useState<number | null>(null);
  const [cancelledText, setCancelledText] = useState<string | null>(null);
  const cancelled = text !== null && text === cancelledText;
  const busy = text !== null && text !== last?.text && !cancelled;
  if (cancelledText !== null && !cancelled) setCancelledText(null);

  useLayoutEffect(() => {
    setProgress(null);
    if (!text || !busy || hold) return;
    return engine.ask({
      question: text,
      onProgress: setProgress,
      onReply: (reply) => setLast({ text, reply: reply as Reply<Answers[K]> }),
    });
  }, [text, busy, hold]);

  const reply = text === null || cancelled ? undefined : last?.reply;
  return {
    answer: reply && "answer" in reply ? reply.answer : null,
    refusal: reply && "refusal" in reply && !busy ? reply.refusal : null,
    busy,
    cancelled,
    progress,
    cancel: () => setCancelledText(text),
    retry: () => setCancelledText(null),
  };
}

export function useStartup(): Startup {
  const [startup, setStartup] = useState(engine.startup);
  useLayoutEffect(() => engine.watch(setStartup), []);
  return startup;
}
