import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { alliesGame } from "./allies/fields.ts";
import { AlliesPage } from "./allies/page.tsx";
import { useStartup } from "./engine/hooks.ts";
import { type Change, type Fields, readLink, writeLink } from "./link.ts";
import { type Offline, useOffline } from "./offline/use-offline.ts";
import { riskGame } from "./risk/fields.ts";
import { RiskPage } from "./risk/page.tsx";

const GAMES = { risk: riskGame, allies: alliesGame };
type Name = keyof typeof GAMES;

interface State {
  game: Name;
  forms: Record<Name, Fields>;
  /** What is wrong with the link that was opened. */
  fault: string | null;
}

const FIRST_VISIT: State = {
  game: "risk",
  forms: { risk: riskGame.sample, allies: alliesGame.sample },
  fault: null,
};

const OFFLINE_NOTES: Record<Offline, string> = {
  unavailable: "This browser has not saved the page for use offline.",
  saving: "Saving for use offline…",
  saved: "Ready for use offline.",
  outdated: "Ready for use offline.",
};

// Safari refuses more than ten changes of address a second.
const ADDRESS_DELAY_MS = 120;

function followLink(state: State, url: string): State {
  const link = readLink(new URL(url).hash, GAMES);
  if (!link) return state;
  if ("fault" in link) return { ...state, fault: link.fault };
  return { game: link.game, forms: { ...state.forms, [link.game]: link.fields }, fault: null };
}

export function App() {
  const [state, setState] = useState(() => followLink(FIRST_VISIT, location.href));
  const offline = useOffline(useStartup().stage === "ready");
  const { game, forms, fault } = state;
  const link = writeLink(game, forms[game]);

  useLayoutEffect(() => {
    // Not `location`, which a delayed write of the last battle may have changed back by now.
    window.onhashchange = ({ newURL }) => setState((before) => followLink(before, newURL));
  }, []);
  useEffect(() => {
    document.title = `${GAMES[game].title} odds · battleodds`;
    if (fault) return; // the damaged address stays, so that it can be mended
    const timer = setTimeout(() => history.replaceState(null, "", link), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [game, link, fault]);

  const change: Change = (changes) =>
    setState((before) => ({
      game,
      forms: { ...before.forms, [game]: { ...before.forms[game], ...changes } },
      fault: null,
    }));
  const Page = game === "risk" ? RiskPage : AlliesPage;

  return (
    <>
      <header>
        <h1>
          <img src="icon.svg" alt="" width="28" height="28" />
          battleodds
        </h1>
        <nav aria-label="Game">
          {(Object.keys(GAMES) as Name[]).map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === game}
              onClick={() => setState((before) => ({ ...before, game: name, fault: null }))}
            >
              {GAMES[name].title}
            </button>
          ))}
        </nav>
      </header>
      <main>
        {fault && (
          <p class="notice problem" role="alert">
            This link is damaged: {fault}. The battle below does not come from it.
          </p>
        )}
        {offline === "outdated" && (
          <p class="notice" role="status">
            A new version is ready.
            <button type="button" onClick={() => location.reload()}>
              Reload
            </button>
          </p>
        )}
        <Page fields={forms[game]} change={change} />
      </main>
      <footer>
        <p>
          Exact odds, worked out on this device. The address holds the battle, so you can share it.{" "}
          <span id="offline">{OFFLINE_NOTES[offline]}</span>
        </p>
        <p>
          battleodds is not affiliated with or endorsed by the publishers of Risk, RISK: Global
          Domination or Axis &amp; Allies, which are their owners’ trademarks.
        </p>
      </footer>
    </>
  );
}
