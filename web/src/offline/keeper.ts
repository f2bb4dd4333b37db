// The page's side of the saved copy: has it saved, checked and repaired, and knows how it stands.

import { watchLine } from "../download.ts";
import { engine, makeSnapshot } from "../engine/engine.ts";
import type { Startup } from "../engine/protocol.ts";
import { IN_USE, type News, newsOf, type Report } from "./protocol.ts";

export interface Offline {
  copy: "unsupported" | "checking" | "saving" | "saved" | "missing";
  /** A newer release than this page's is saved. */
  isOutdated: boolean;
  /** The share that has come of the files that are being saved, if any are. */
  saving: number | null;
  /** The last attempt to save them found no room. */
  isFull: boolean;
}

const RETRY_MS = 30_000;
// The first answers come before any of this work.
const AFTER_START_MS = 800;
// A browser may stop a service worker without a word.
const LONGEST_SILENCE_MS = 120_000;

const PAGE_SCRIPT = (document.querySelector("script[src]") as HTMLScriptElement).src;
const SCOPE = new URL(".", location.href).href;
const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;

function installed(worker: ServiceWorker): Promise<void> {
  return new Promise((done) => {
    worker.onstatechange = () => ["activated", "redundant"].includes(worker.state) && done();
  });
}

function reportFrom(worker: ServiceWorker): Promise<Report> {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    const stopWatching = watchLine(reject, LONGEST_SILENCE_MS);
    port1.onmessage = ({ data }) => {
      stopWatching();
      resolve(data);
    };
    worker.addEventListener("statechange", () => worker.state === "redundant" && reject());
    worker.postMessage(PAGE_SCRIPT, [port2]);
  });
}

class Keeper {
  state: Offline = {
    copy: workers ? "checking" : "unsupported",
    isOutdated: false,
    saving: null,
    isFull: false,
  };
  readonly watchers = new Set<(state: Offline) => void>();
  private readonly news = newsOf(SCOPE);
  private isChecking = false;
  private isWantedAgain = false;
  private timer = 0;
  private hasRetried = false;
  private hasMadeSnapshot = false;

  start(): void {
    addEventListener("online", () => engine.startup.stage === "failed" && engine.restart());
    if (!workers) return;
    navigator.locks?.request(IN_USE + PAGE_SCRIPT, { mode: "shared" }, () => new Promise(() => {}));

    this.news.onmessage = ({ data }: MessageEvent<News>) => this.set(data);

    let hadRelease = workers.controller !== null;
    if (!hadRelease) this.set({ copy: "saving" });
    workers.oncontrollerchange = () => {
      if (hadRelease) this.set({ isOutdated: true });
      hadRelease = true;
      this.checkIn(0);
    };
    addEventListener("online", () => this.checkIn(0));
    document.addEventListener("visibilitychange", () => document.hidden || this.checkIn(0));
    // Not before Python has started or failed to, so that it has the line and the processor.
    engine.watch(({ stage }: Startup) => {
      const isInDoubt = stage === "failed" || (stage === "ready" && this.state.copy !== "saved");
      if (isInDoubt) this.checkIn(AFTER_START_MS);
      else this.prepareQuickStart();
    });
  }

  private set(changes: Partial<Offline>): void {
    this.state = { ...this.state, ...changes };
    for (const watcher of this.watchers) watcher(this.state);
  }

  private checkIn(delay: number): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.check(), delay);
  }

  private async check(): Promise<void> {
    if (engine.startup.stage === "downloading") return;
    this.isWantedAgain = this.isChecking;
    if (this.isChecking) return;
    this.isChecking = true;
    this.set({ isFull: false });
    const report = await this.saveOrRepair().catch((error?: Error) => {
      if (error?.name === "QuotaExceededError") this.set({ isFull: true });
      return null;
    });
    this.isChecking = false;

    this.set({ copy: report?.isWhole ? "saved" : "missing" });
    if (report?.isWhole) this.use(report);
    else this.hasRetried = false;
    if (this.isWantedAgain || !report?.isWhole) this.checkIn(this.isWantedAgain ? 0 : RETRY_MS);
  }

  private async saveOrRepair(): Promise<Report | null> {
    const container = workers as ServiceWorkerContainer;
    const known = await container.getRegistration();
    const isOurs = known?.active && known.scope === SCOPE;
    const registration = isOurs ? known : await container.register("service-worker.js");
    if (isOurs) registration.update().catch(() => {}); // looks for a new release
    const arriving = !registration.active && (registration.installing ?? registration.waiting);
    if (arriving) await installed(arriving);
    if (!registration.active) return null;

    // A repair may take long, and the copy is not ready meanwhile.
    const doubt = setTimeout(
      () => this.state.copy === "saved" && this.set({ copy: "checking" }),
      2000,
    );
    return reportFrom(registration.active).finally(() => clearTimeout(doubt));
  }

  private use({ isCurrent }: Report): void {
    if (!isCurrent) this.set({ isOutdated: true });
    // Python may have failed for want of a sound file. If it fails with them all, it is left so.
    if (engine.startup.stage === "failed" && !this.hasRetried) {
      this.hasRetried = true;
      engine.restart();
    }
    this.prepareQuickStart();
  }

  private prepareQuickStart(): void {
    const { startup } = engine;
    const isCurrent = this.state.copy === "saved" && !this.state.isOutdated;
    if (startup.stage === "ready" && !startup.fromSnapshot && isCurrent && !this.hasMadeSnapshot) {
      this.hasMadeSnapshot = true;
      makeSnapshot();
    }
  }
}

export const keeper = new Keeper();
