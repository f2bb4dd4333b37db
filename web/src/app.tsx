import { useEffect, useState } from "preact/hooks";
import { alliesGame } from "./allies/fields.ts";
import { AlliesPage } from "./allies/page.tsx";
import { Footer, useOffline } from "./offline/footer.tsx";
import { riskGame } from "./risk/fields.ts";
import { RiskPage } from "./risk/page.tsx";
import { useBattles } from "./state/use-battles.ts";
import { Form, type Notice } from "./ui/context.ts";
import { ShareButton } from "./ui/share.tsx";

const GAMES = { risk: riskGame, allies: alliesGame };
const PAGES = { risk: RiskPage, allies: AlliesPage };
type Name = keyof typeof GAMES;

export function App() {
  const { game, fields, link, fault, change, switchTo } = useBattles(GAMES);
  const offline = useOffline();
  const Page = PAGES[game];

  // What was said about the last thing that the player did lasts until the battle changes again.
  const [said, setSaid] = useState<{ notice: Notice; link?: string } | null>(null);
  if (said && !said.link) setSaid({ ...said, link });
  const say = (notice: Notice) => setSaid({ notice });
  if (said?.link && said.link !== link) setSaid(null);

  const notices: Notice[] = said ? [said.notice] : [];
  if (fault) {
    const text = `This link is damaged: ${fault}. The battle shown does not come from it.`;
    notices.push({ text, problem: true });
  }
  if (offline.isOutdated) {
    notices.push({ text: "A new version is ready.", action: ["Reload", () => location.reload()] });
  }

  useEffect(() => {
    document.title = `${GAMES[game].title} odds · battleodds`;
  }, [game]);

  return (
    <Form.Provider value={{ fields, change, say, notices, problems: [] }}>
      <header>
        <h1>
          <img src="icon.svg" alt="" width="28" height="28" />
          battleodds
        </h1>
        <ShareButton link={link} />
        <nav aria-label="Game">
          {(Object.keys(GAMES) as Name[]).map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === game}
              onClick={() => switchTo(name)}
            >
              {GAMES[name].title}
            </button>
          ))}
        </nav>
      </header>
      <main>
        <Page />
      </main>
      <Footer {...offline} />
    </Form.Provider>
  );
}
