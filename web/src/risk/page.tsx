import { useField } from "../ui/context.ts";
import { Segmented } from "../ui/form.tsx";
import { BattlePage } from "./battle-page.tsx";
import { ConquestPage } from "./conquest/page.tsx";
import "./risk.css";

export function RiskPage() {
  const [ask] = useField("ask");
  return (
    <>
      <div class="risk-question">
        <Segmented
          name="ask"
          label="Question"
          choices={[
            ["", "One battle"],
            ["conquest", "Conquest"],
          ]}
        />
      </div>
      {ask ? <ConquestPage /> : <BattlePage />}
    </>
  );
}
