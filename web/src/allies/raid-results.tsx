import type { Asked } from "../engine/hooks.ts";
import { number, signed } from "../format.ts";
import { Card } from "../ui/layout.tsx";
import { Faded } from "../ui/status.tsx";
import { Histogram } from "./old/chart.tsx";
import { Verdict } from "./old/verdict.tsx";
import type { Raid } from "./protocol.ts";
import { Chances, mean, Swing } from "./results.tsx";

export function RaidResults({ asked }: { asked: Asked<Raid> }) {
  return (
    <>
      <Verdict asked={asked}>{(raid) => <Headline {...raid} />}</Verdict>
      {asked.answer && (
        <>
          <Card title="Damage">
            <Faded asked={asked}>{(raid) => <Damage {...raid} />}</Faded>
          </Card>
          <Card title="IPC swing">
            <Faded asked={asked}>
              {(raid) => <Swing {...raid} axis="Damage and defender’s loss, less the attacker’s" />}
            </Faded>
          </Card>
        </>
      )}
    </>
  );
}

function Headline({ damage, ipc_swing }: Raid) {
  return (
    <dl class="odds raid">
      <div>
        <dt>Mean damage</dt>
        <dd>{mean("damage", damage, number(damage, 2))}</dd>
      </div>
      <div class={ipc_swing > 0 ? "gain" : undefined}>
        <dt>Mean swing, in IPC</dt>
        <dd>{mean("ipc_swing", ipc_swing, signed(ipc_swing))}</dd>
      </div>
    </dl>
  );
}

function Damage({ headline, chances, damage_bins }: Raid) {
  return (
    <>
      <p>{headline}</p>
      <Chances heading="The raid" chances={chances} />
      <Histogram title="Damage" axis="Damage" bins={damage_bins} colour="attacker" />
    </>
  );
}
