// The page's side of the worker: a queue from which a question can be withdrawn.

import { download, STALL_MS, STALLED, watchLine } from "../download.ts";
import {
  type Duty,
  type FromWorker,
  type Reply,
  refusalOf,
  type Startup,
  type ToWorker,
} from "./protocol.ts";
import WORKER from "./worker/worker.ts?worker&url";

/** About how long the worker's script is, and its share of all that Python needs. */
declare const SCRIPT: { bytes: number; share: number };

export interface Job extends ToWorker {
  onProgress(share: number): void;
  onReply(reply: Reply<unknown>): void;
}

// A withdrawn question stops when Python next reports its progress. If that takes longer than
// this, it is stopped by starting a new worker.
const GRACE_MS = 700;
const LONGEST_HEAD_START_MS = 1000;
// An extra is held back for as long as the last one took, up to this, in case another tap follows.
const LONGEST_HOLD_MS = 400;

const isSaved = () => Boolean(navigator.serviceWorker?.controller);

const newTicket = () => URL.createObjectURL(new Blob());

function hire(duty: Duty): Worker {
  const worker = new Worker(WORKER, { type: "module" });
  worker.postMessage(duty);
  return worker;
}

// WebKit, which is every browser on an iPhone, often ends up with no snapshot for all the work.
const IS_WEBKIT = navigator.vendor.startsWith("Apple");

/** Prepares a quick start for the next time, in a worker of its own that no question waits for. */
export function makeSnapshot(): void {
  if (IS_WEBKIT) return;
  const worker = hire("snapshot");
  worker.onmessage = worker.onerror = () => worker.terminate();
}

class Engine {
  startup: Startup = isSaved() ? { stage: "starting" } : { stage: "downloading", share: 0 };
  private readonly watchers = new Set<(startup: Startup) => void>();
  private worker: Worker | null = null;
  /** How many starts there have been. Only the last is listened to. */
  private starts = 0;
  private scriptMs = 0;
  private headStart: Promise<unknown> | null = null;
  private waiting: Job[] = [];
  private running: { job: Job | null; restartTimer?: number } | null = null;
  private runningSince = 0;
  private lastExtraMs = 0;
  /** It serves one question after another, until one is withdrawn. */
  private ticket: string | undefined = newTicket();

  /** Lets a small download go first, as on a slow line the runtime would crowd it out. */
  yieldTo(download: Promise<unknown>): void {
    this.headStart = download;
  }

  /** Saved files need no line, so Python starts before the page is drawn. Else it waits its turn. */
  async start(): Promise<void> {
    if (!isSaved()) {
      await null; // the page is drawn meanwhile, and may call `yieldTo`
      const patience = new Promise((done) => setTimeout(done, LONGEST_HEAD_START_MS));
      await Promise.race([this.headStart, patience]);
    }
    if (!this.starts) this.spawn();
  }

  /** Returns a function that withdraws the job, after which it hears nothing more. */
  ask(job: Job): () => void {
    const enqueue = () => {
      this.waiting.push(job);
      if (this.startup.stage === "failed") this.restart();
      this.advance();
    };
    let held: number | undefined;
    if (job.isExtra) held = window.setTimeout(enqueue, Math.min(this.lastExtraMs, LONGEST_HOLD_MS));
    else enqueue();
    return () => {
      clearTimeout(held);
      this.waiting = this.waiting.filter((other) => other !== job);
      if (this.running?.job !== job) return;
      if (this.ticket) {
        URL.revokeObjectURL(this.ticket);
        this.ticket = newTicket();
      }
      this.running = { job: null, restartTimer: window.setTimeout(() => this.restart(), GRACE_MS) };
    };
  }

  watch(watcher: (startup: Startup) => void): () => void {
    this.watchers.add(watcher);
    watcher(this.startup);
    return () => this.watchers.delete(watcher);
  }

  restart(): void {
    this.worker?.terminate();
    this.finish();
    this.announce({ stage: "starting" });
    this.spawn();
  }

  private async spawn(): Promise<void> {
    const start = ++this.starts;
    const receive = (message: FromWorker) => start === this.starts && this.receive(message);
    const fail = (message: string) => receive({ startup: { stage: "failed", message } });
    const load = (share: number) => receive({ startup: { stage: "downloading", share } });

    // A browser tells nothing of a worker's script on its way, so it is fetched into the cache.
    const began = performance.now();
    try {
      if (!isSaved() && !this.worker) {
        await download(WORKER, "default", (n) =>
          load(SCRIPT.share * Math.min(1, n / SCRIPT.bytes)),
        );
      }
    } catch (error) {
      fail((error as Error).message);
      return;
    }
    if (start !== this.starts) return;
    // If the host forbids caching, it comes a second time, unseen.
    this.scriptMs = Math.max(this.scriptMs, performance.now() - began);
    const stopWatching = watchLine(() => fail(STALLED), 2 * STALL_MS + 3 * this.scriptMs);
    this.worker = hire(isSaved() ? "serve saved" : "serve");
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      stopWatching();
      if (!("startup" in data && data.startup.stage === "downloading")) receive(data);
      else load(SCRIPT.share + (1 - SCRIPT.share) * data.startup.share);
    };
    this.worker.onerror = () => {
      stopWatching();
      fail("its script did not load");
    };
  }

  private receive(message: FromWorker): void {
    if ("progress" in message) {
      this.running?.job?.onProgress(message.progress);
    } else if ("withdrawn" in message) {
      const job = this.finish();
      // It is still wanted, so this browser keeps tickets from its workers.
      if (job) {
        this.ticket = undefined;
        this.waiting.unshift(job);
      }
    } else if ("reply" in message) {
      if (this.running?.job?.isExtra) this.lastExtraMs = performance.now() - this.runningSince;
      this.finish()?.onReply(JSON.parse(message.reply));
    } else if (message.startup.stage === "failed") {
      this.finish()?.onReply({
        refusal: refusalOf(`The calculator stopped: ${message.startup.message}.`),
      });
      this.announce(message.startup);
    } else if (this.startup.stage !== "ready" && this.startup.stage !== "failed") {
      this.announce(message.startup);
    }
    this.advance();
  }

  private finish(): Job | null | undefined {
    const ended = this.running;
    clearTimeout(ended?.restartTimer);
    this.running = null;
    return ended?.job;
  }

  private advance(): void {
    const job = this.startup.stage === "ready" && !this.running && this.waiting.shift();
    if (!job) return;
    const { question, unlimited, isExtra } = job;
    this.running = { job };
    this.runningSince = performance.now();
    this.worker?.postMessage({ question, unlimited, isExtra, ticket: this.ticket });
  }

  private announce(startup: Startup): void {
    this.startup = startup;
    for (const watcher of this.watchers) watcher(startup);
  }
}

export const engine = new Engine();
