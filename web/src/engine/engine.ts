// The page's side of the worker: a queue from which a question can be withdrawn.

import {
  type Duty,
  type FromWorker,
  type Reply,
  refusalOf,
  type Startup,
  type ToWorker,
} from "./protocol.ts";

export interface Job extends ToWorker {
  onProgress(share: number): void;
  onReply(reply: Reply<unknown>): void;
}

// Python cannot be interrupted without headers that static hosts do not send, so a withdrawn
// question is stopped by starting a new worker. One that ends this soon is cheaper to wait for.
const GRACE_MS = 700;
const LONGEST_SCRIPT_MS = 45_000;
const LONGEST_HEAD_START_MS = 1000;

const isSaved = () => Boolean(navigator.serviceWorker?.controller);

function hire(duty: Duty): Worker {
  const worker = new Worker(new URL("./worker/worker.ts", import.meta.url), { type: "module" });
  worker.postMessage(duty);
  return worker;
}

// WebKit does not always finish a snapshot, and its worker must not run for ever.
const LONGEST_SNAPSHOT_MS = 120_000;

/** Prepares a quick start for the next time, in a worker of its own that no question waits for. */
export function makeSnapshot(): void {
  const worker = hire("snapshot");
  worker.onmessage = worker.onerror = () => worker.terminate();
  setTimeout(() => worker.terminate(), LONGEST_SNAPSHOT_MS);
}

class Engine {
  startup: Startup = isSaved() ? { stage: "starting" } : { stage: "downloading", share: 0 };
  private readonly watchers = new Set<(startup: Startup) => void>();
  private worker: Worker | null = null;
  private headStart: Promise<unknown> | null = null;
  private waiting: Job[] = [];
  private running: { job: Job | null; restartTimer?: number } | null = null;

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
    this.worker ??= this.spawn();
  }

  /** Returns a function that withdraws the job, after which it hears nothing more. */
  ask(job: Job): () => void {
    this.waiting.push(job);
    if (this.startup.stage === "failed") this.restart();
    this.advance();
    return () => {
      this.waiting = this.waiting.filter((other) => other !== job);
      if (this.running?.job !== job) return;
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
    this.worker = this.spawn();
    this.announce({ stage: "starting" });
  }

  private spawn(): Worker {
    const worker = hire(isSaved() ? "serve saved" : "serve");
    const receive = (message: FromWorker) => worker === this.worker && this.receive(message);
    const fail = (message: string) => receive({ startup: { stage: "failed", message } });
    // The worker watches its own downloads, but not that of its script.
    const silence = setTimeout(() => fail("the download stalled"), LONGEST_SCRIPT_MS);
    worker.onmessage = ({ data }) => {
      clearTimeout(silence);
      receive(data);
    };
    worker.onerror = ({ message }) => {
      clearTimeout(silence);
      fail(message || "its script did not load");
    };
    return worker;
  }

  private receive(message: FromWorker): void {
    if ("progress" in message) {
      this.running?.job?.onProgress(message.progress);
    } else if ("reply" in message) {
      this.finish()?.onReply(JSON.parse(message.reply));
    } else if (message.startup.stage === "failed") {
      this.finish()?.onReply({ refusal: refusalOf(message.startup.message) });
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
    this.running = { job };
    this.worker?.postMessage({ question: job.question, unlimited: job.unlimited });
  }

  private announce(startup: Startup): void {
    this.startup = startup;
    for (const watcher of this.watchers) watcher(startup);
  }
}

export const engine = new Engine();
