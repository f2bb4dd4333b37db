import { useLayoutEffect, useState } from "preact/hooks";
import { keeper, type Offline } from "./keeper.ts";

const NOTES: Record<Offline["copy"], string> = {
  unsupported: "This browser cannot save the page for use offline.",
  checking: "Checking the copy for use offline…",
  saving: "Saving for use offline…",
  saved: "Ready for use offline.",
  missing: "Not saved for use offline. The page will try again when it can reach its host.",
};

export function useOffline(): Offline {
  const [state, setState] = useState(keeper.state);
  useLayoutEffect(() => {
    keeper.onChange = setState;
  }, []);
  return state;
}

export function Footer({ copy }: Offline) {
  return (
    <footer>
      <p>
        Exact odds, worked out on this device. <span id="offline">{NOTES[copy]}</span> Safari drops
        the saved copy after a week without a visit, unless the page is on the home screen.
      </p>
      <p>
        battleodds is not affiliated with or endorsed by the publishers of Risk, RISK: Global
        Domination or Axis &amp; Allies, which are their owners’ trademarks.
      </p>
    </footer>
  );
}
