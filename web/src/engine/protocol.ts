// What the page and the worker say to each other. Each game has its own questions and answers.

/** A kind of question: the path of the function under python/bridge that answers it. */
export interface Kind<Question, Answer> {
  path: string;
  /** For the type checker alone. */
  types?: (question: Question) => Answer;
}

export const kind = <Question, Answer>(path: string): Kind<Question, Answer> => ({ path });

export interface Problem {
  /** The library's name for an argument. After a dot may come one row of it. */
  field: string | null;
  message: string;
}

export interface Refusal {
  problems: Problem[];
  /** What is still to be entered, which is no fault. */
  invitation: string | null;
}

export type Reply<Answer> = { answer: Answer } | { refusal: Refusal } | { outOfMemory: true };

export const refusalOf = (message: string): Refusal => ({
  problems: [{ field: null, message }],
  invitation: null,
});

export type Startup =
  | { stage: "downloading"; share: number }
  | { stage: "starting" }
  | { stage: "ready"; fromSnapshot: boolean }
  | { stage: "failed"; message: string };

/** A worker's first message. "saved" means that the service worker has its files. */
export type Duty = "serve" | "serve saved" | "snapshot";

export interface ToWorker {
  question: string;
  /** Whether the player has agreed to its taking more memory than a phone can spare. */
  unlimited: boolean;
  /** Whether it is an extra that nobody is waiting for, and so must be in nobody's way. */
  isExtra: boolean;
  /** The address of an empty blob, which the page revokes to withdraw the question. */
  ticket?: string;
}

export type FromWorker =
  { startup: Startup } | { progress: number } | { reply: string } | { withdrawn: true };
