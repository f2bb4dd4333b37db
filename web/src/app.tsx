import { useEffect, useLayoutEffect, useReducer, useState } from "preact/hooks";
import { alliesGame } from "./allies/fields.ts";
import { AlliesPage } from "./allies/page.tsx";
import { Footer, useOffline } from "./offline/footer.tsx";
import { riskGame } from "./risk/fields.ts";
import { RiskPage } from "./risk/page.tsx";
import { Desk } from "./state/desk.ts";
import type { View } from "./state/game.ts";
import { isForgetful } from "./state/memory.ts";
import { Form } from "./ui/context.ts";
import { ShareButton } from "./ui/share.tsx";

const GAMES = [riskGame, alliesGame];

function useDesk(): Desk {
  const [desk] = useState(() => new Desk(GAMES));
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(() => {
    desk.onChange = () => redraw(null);
  }, []);
  return desk;
}

export function App() {
  const desk = useDesk();
  const { fields, link, change, say } = desk;
  const { game, view, fault } = desk.shown;
  const offline = useOffline();
  const turnTo = (views: readonly View[]) => desk.turnTo(game, views);

  const notices = [...(desk.shown.notices ?? [])];
  if (fault) {
    const text = `This link is damaged: ${fault}. The battle shown does not come from it.`;
    notices.unshift({ text, problem: true });
  }
  if (offline.isOutdated) {
    notices.push({ text: "A new version is ready.", action: ["Reload", () => location.reload()] });
  }
  if (isForgetful()) {
    notices.push({ text: "This browser will not remember your battles. Keep their links." });
  }

  useEffect(() => {
    document.title = `${game.title} odds · battleodds`;
  }, [game]);

  return (
    <Form.Provider value={{ fields, change, say, view, turnTo, notices, problems: [] }}>
      <header>
        <h1>
          <img src="icon.svg" alt="" width="28" height="28" />
          battleodds
        </h1>
        <ShareButton link={link} />
        <nav aria-label="Game">
          {GAMES.map((each) => (
            <button
              key={each.name}
              type="button"
              aria-pressed={each === game}
              onClick={() => desk.turnTo(each)}
            >
              {each.title}
            </button>
          ))}
        </nav>
      </header>
      <main>{game === riskGame ? <RiskPage /> : <AlliesPage />}</main>
      <Footer {...offline} />
    </Form.Provider>
  );
}
