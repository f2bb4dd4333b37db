import { useEffect, useState } from "preact/hooks";

export type Offline = "unavailable" | "saving" | "saved" | "outdated";

/** Saves the site for use offline, once `ready`, so that it does not slow the first start. */
export function useOffline(ready: boolean): Offline {
  const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;
  const [state, setState] = useState<Offline>(
    workers ? (workers.controller ? "saved" : "saving") : "unavailable",
  );
  // Once saved, look for a new release at once: it may be the cure for one that does not start.
  const wanted = ready || state === "saved" || state === "outdated";

  useEffect(() => {
    if (!workers) return;
    let hadRelease = workers.controller !== null;
    workers.oncontrollerchange = () => {
      setState(hadRelease ? "outdated" : "saved");
      hadRelease = true;
    };
  }, [workers]);

  useEffect(() => {
    if (!workers || !wanted) return;
    const giveUp = () => setState((before) => (before === "saving" ? "unavailable" : before));
    const check = async () => {
      if (document.hidden && workers.controller) return;
      const registration = await workers.register("service-worker.js");
      const { installing, active } = registration;
      installing?.addEventListener(
        "statechange",
        () => installing.state === "redundant" && giveUp(),
      );
      if (installing) return;
      // A forced reload leaves the page uncontrolled though the release is saved.
      if (active) setState((before) => (before === "outdated" ? before : "saved"));
      await registration.update();
    };
    const checkQuietly = () => void check().catch(giveUp);
    checkQuietly();
    document.addEventListener("visibilitychange", checkQuietly);
    return () => document.removeEventListener("visibilitychange", checkQuietly);
  }, [workers, wanted]);

  return state;
}
