import { useForm } from "../ui/context.ts";
import { ViewChoice } from "../ui/form.tsx";
import { BattlePage } from "./battle-page.tsx";
import { ConquestPage } from "./conquest/page.tsx";
import { DefencePage } from "./defence-page.tsx";
import { DEFENCE, ON_THE_MAP, ONE_BATTLE, TYPED_MAP } from "./fields.ts";
import "./risk.css";

export function RiskPage() {
  const { view } = useForm();
  return (
    <>
      <div class="risk-question">
        <ViewChoice
          label="Question"
          choices={{
            "One battle": [ONE_BATTLE],
            Conquest: [ON_THE_MAP, TYPED_MAP],
            Defence: [DEFENCE],
          }}
        />
      </div>
      {view === ONE_BATTLE ? <BattlePage /> : view === DEFENCE ? <DefencePage /> : <ConquestPage />}
    </>
  );
}
