// Starts Python, then answers one question at a time. Or else it only makes a snapshot.

import { DownloadError } from "../../download.ts";
import type { Duty, FromWorker, ToWorker } from "../protocol.ts";
import { type Files, fetchFiles } from "./files.ts";
import { limitMemory } from "./memory.ts";
import { type Answerer, startFrom, startPlainly, takeSnapshot } from "./python.ts";
import { discardSnapshot, findSnapshot, saveSnapshot } from "./snapshot.ts";

const PROGRESS_EVERY_MS = 50;
// A look at the ticket takes time, so only an extra looks oftener than it reports.
const EXTRAS_LOOK_EVERY_MS = 8;
const send = (message: FromWorker) => postMessage(message);

let hasStarted = false;

/** What the browser or Python has to say is for the console, and not for the player. */
function fail(error: unknown): void {
  console.error(error);
  const otherwise = hasStarted
    ? "this question has met a fault in it"
    : "one of its files arrived damaged, or this browser is too old to run it";
  const message = error instanceof DownloadError ? error.message : otherwise;
  send({ startup: { stage: "failed", message } });
}

/** Whatever went wrong with Python running, the next start is a plain one. */
const crash = (error: unknown) => discardSnapshot().then(() => fail(error));

async function restore(snapshot: Promise<Uint8Array>, files: Files): Promise<Answerer | null> {
  try {
    return await startFrom(snapshot, files);
  } catch (error) {
    console.warn(error);
    await discardSnapshot();
    return null;
  }
}

/** A busy worker gets no messages, and memory cannot be shared from a static host. But it can read. */
function isValid(ticket: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", ticket, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

function answerWith(answer: Answerer, { question, unlimited, isExtra, ticket }: ToWorker): void {
  let lastReport = performance.now();
  let lastLook = lastReport;
  const report = (progress: number) => {
    const now = performance.now();
    if (now - lastLook < (isExtra ? EXTRAS_LOOK_EVERY_MS : PROGRESS_EVERY_MS)) return true;
    if (now - lastReport >= PROGRESS_EVERY_MS) {
      send({ progress });
      lastReport = now;
    }
    const isWanted = !ticket || isValid(ticket);
    lastLook = performance.now();
    return isWanted;
  };
  limitMemory(!unlimited);
  try {
    const reply = answer(question, report);
    send(reply ? { reply } : { withdrawn: true });
  } catch (error) {
    crash(error);
  }
}

async function serve(isSaved: boolean): Promise<void> {
  const report = (share: number) =>
    send({ startup: share < 1 ? { stage: "downloading", share } : { stage: "starting" } });
  report(isSaved ? 1 : 0);
  const [snapshot, files] = await Promise.all([
    findSnapshot(),
    fetchFiles(isSaved ? undefined : report),
  ]);
  const restored = snapshot && (await restore(snapshot.memory, files));
  const answer = restored ?? (await startPlainly(files));
  self.onmessage = ({ data }: MessageEvent<ToWorker>) => answerWith(answer, data);
  hasStarted = true;
  send({ startup: { stage: "ready", fromSnapshot: restored !== null } });
}

async function makeSnapshot(): Promise<void> {
  await saveSnapshot(await takeSnapshot(await fetchFiles()));
  send({ startup: { stage: "ready", fromSnapshot: false } });
}

// Pyodide leaves some of its failures to start unhandled.
self.onunhandledrejection = (event) => {
  event.preventDefault();
  crash(event.reason);
};
self.onmessage = ({ data: duty }: MessageEvent<Duty>) =>
  (duty === "snapshot" ? makeSnapshot() : serve(duty === "serve saved")).catch(fail);
