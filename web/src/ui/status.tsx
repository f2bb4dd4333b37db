// The frame round an answer: waiting, progress, cancelling, and why there is none.

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { engine } from "../engine/engine.ts";
import { type Asked, useStartup } from "../engine/hooks.ts";
import type { Refusal } from "../engine/protocol.ts";
import { useOffline } from "../offline/footer.tsx";
import { Button } from "./layout.tsx";

// Work that ends sooner than this would only flicker if it were announced.
const SLOW_MS = 200;

export function Starting() {
  const startup = useStartup();
  const { saving } = useOffline();
  if (startup.stage === "ready") return null;
  if (startup.stage === "failed") {
    return (
      <div class="working">
        <p class="problem" role="alert">
          The calculator stopped: {startup.message}.
        </p>
        <Button onClick={() => engine.restart()}>Start it again</Button>
      </div>
    );
  }
  const share = startup.stage === "downloading" ? startup.share : saving;
  const text = share === null ? "Starting the calculator" : "Loading the calculator";
  return (
    <div class="working">
      <Progress text={text} share={share} />
    </div>
  );
}

function Progress({ text, share }: { text: string; share: number | null }) {
  return (
    <>
      <span>
        <span role="status">{text}…</span> {share === null ? "" : `${Math.floor(100 * share)}%`}
      </span>
      {share === null ? (
        <progress key="unknown" aria-label={text} />
      ) : (
        <progress key="known" aria-label={text} value={share} />
      )}
    </>
  );
}

export function useSlow(busy: boolean): boolean {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    if (!busy) return;
    const timer = setTimeout(() => setSlow(true), SLOW_MS);
    return () => clearTimeout(timer);
  }, [busy]);
  return slow && busy;
}

function Refused({ problems: [first, ...others], invitation }: Refusal) {
  if (!first) return <p role="status">{invitation}</p>;
  return (
    <p class="problem" role="alert">
      No answer. {first.message}
      {others.length > 0 && ` ${others.length + 1} fields are marked.`}
    </p>
  );
}

const PAUSES = {
  cancelled: ["Cancelled.", "Calculate"],
  memory: [
    "This could take more memory than a phone has, and the browser may close the page.",
    "Calculate anyway",
  ],
};

/** What there is to say about a question other than its answer. */
export function Status({ asked, refusals = true }: { asked: Asked<unknown>; refusals?: boolean }) {
  const slow = useSlow(useStartup().stage === "ready" && asked.isDue);
  if (asked.refusal) return refusals ? <Refused {...asked.refusal} /> : null;
  if (!asked.paused && !slow) return null;
  const [why, action] = asked.paused ? PAUSES[asked.paused] : [null, "Cancel"];
  // One button for both, so that it keeps the focus.
  return (
    <div class="working">
      {why ? (
        <span role="status">{why}</span>
      ) : (
        <Progress text="Calculating" share={asked.progress} />
      )}
      <Button key="action" onClick={why ? asked.resume : asked.cancel}>
        {action}
      </Button>
    </div>
  );
}

export interface AnswerProps<Answer> {
  asked: Asked<Answer>;
  children(answer: Answer): ComponentChildren;
}

/** The answer, faded while a newer one is on its way. */
export function Faded<Answer>({ asked, children }: AnswerProps<Answer>) {
  return (
    <div class={useSlow(asked.busy) ? "answer stale" : "answer"} aria-busy={asked.busy}>
      {asked.answer && children(asked.answer)}
    </div>
  );
}

/** An answer with its status. Turn `refusals` off where the marked fields say enough. */
export function Answered<Answer>(props: AnswerProps<Answer> & { refusals?: boolean }) {
  return (
    <>
      <Status asked={props.asked} refusals={props.refusals} />
      <Faded {...props} />
    </>
  );
}

/** An answer that waits for its button. It is brought out from under the pinned card. */
export function Requested<Answer>(props: AnswerProps<Answer>) {
  const { asked } = props;
  const place = useRef<HTMLDivElement>(null);
  const isSlow = useSlow(asked.isDue);
  useEffect(() => {
    const element = place.current as HTMLElement;
    const { top, height } = element.getBoundingClientRect();
    const hasScrolledAway = top < 0 || top > 1.5 * innerHeight;
    if (height && !hasScrolledAway) element.scrollIntoView({ block: "nearest" });
  }, [asked.answer, asked.refusal, isSlow]);
  return (
    <div class="requested" ref={place}>
      {asked.busy && <Starting />}
      <Answered {...props} />
    </div>
  );
}
