import { useLayoutEffect, useState } from "preact/hooks";
import { keeper, type Offline } from "./keeper.ts";

const NOTES: Record<Offline["copy"], string> = {
  unsupported: "This browser cannot save the page for use offline.",
  checking: "Checking the copy for use offline…",
  saving: "Saving for use offline…",
  saved: "Ready for use offline.",
  missing: "Not saved for use offline. The page will try again when it can reach its host.",
};

const FULL = "Not saved for use offline, as this device has no room for it. It needs about 20 MB.";

export function useOffline(): Offline {
  const [state, setState] = useState(keeper.state);
  useLayoutEffect(() => {
    keeper.watchers.add(setState);
    setState(keeper.state);
    return () => keeper.watchers.delete(setState);
  }, []);
  return state;
}

export function Footer({ copy, saving, isFull }: Offline) {
  const note = copy === "missing" && isFull ? FULL : NOTES[copy];
  return (
    <footer>
      <p>
        Exact odds, worked out on this device. <span id="offline">{note}</span> Safari drops the
        saved copy after a week without a visit, unless the page is on the home screen.
      </p>
      {saving !== null && (
        <p class="working">
          {copy === "saved" ? "Fetching a new version" : "Saving"}… {Math.round(100 * saving)}%
          <progress aria-label="Saving for use offline" value={saving} />
        </p>
      )}
      <p>
        battleodds is not affiliated with or endorsed by the publishers of Risk, RISK: Global
        Domination or Axis &amp; Allies, which are their owners’ trademarks.
      </p>
    </footer>
  );
}
