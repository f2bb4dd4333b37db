import { useMemo } from "preact/hooks";
import { useAnswer } from "../engine/hooks.ts";
import { listed } from "../format.ts";
import type { Desk, Notice } from "../state/desk.ts";
import { useForm } from "../ui/context.ts";
import { Card, Fold, Page } from "../ui/layout.tsx";
import { Cards, Parts } from "../ui/report.tsx";
import { Faded, Status } from "../ui/status.tsx";
import { Verdict } from "../ui/verdict.tsx";
import { Battlefield, forcesIn } from "./battlefield.ts";
import { BestBuy } from "./best-buy.tsx";
import { inWords } from "./editions.ts";
import { ForcesForm } from "./forces-form.tsx";
import { OptionsForm } from "./options-form.tsx";
import { OrdersForm, theOwnerOf } from "./orders-form.tsx";
import { PlayItOut, useEntering } from "./play-it-out.tsx";
import { PlayChoice, usePlays } from "./plays.tsx";
import { positionOf } from "./position.ts";
import { BATTLE, INVASION, RAID, ROUNDS, STANDING, TRADE, WAVES } from "./protocol.ts";
import { campaignOf, questionOf } from "./questions.ts";
import { OneBattle, SlowChart } from "./results.tsx";
import { SequelForm } from "./sequel-form.tsx";
import { TurnPage } from "./turn-page.tsx";
import "./allies.css";

/** Units that the armies were given, but that take no part in the answer. */
function leftOutOf({ armies, edition }: Battlefield, change: Desk["change"]): Notice | false {
  const unmodelled = edition.units.flatMap((unit) => (unit.unmodelled ? unit.pieces : []));
  const named = (isWanted: (name: string) => boolean) =>
    listed(
      armies.flatMap((army) =>
        army
          .leftOut()
          .filter(isWanted)
          .map((name) => `${inWords(name)} (${army.part.label.toLowerCase()})`),
      ),
    );
  const reasons = Object.entries({
    "as not modelled": named((name) => unmodelled.includes(name)),
    "of no use here": named((name) => !unmodelled.includes(name)),
  }).flatMap(([reason, units]) => (units ? `Left out, ${reason}: ${units}.` : []));
  const tidied = Object.assign({}, ...armies.map((army) => army.tidied()));
  const remove = () => change(tidied, `Removed: ${named(() => true)}.`);
  return reasons.length > 0 && { text: reasons.join(" "), action: ["Remove", remove] };
}

/** What makes this battle other than the counts in view suggest. */
function noticesOf(field: Battlefield, change: Desk["change"]): (Notice | false)[] {
  const edited = field.orders.filter((order) => order.isEdited).map(theOwnerOf);
  return [
    !field.lacksRules && leftOutOf(field, change),
    !!field.setAside[field.stampKey] && {
      text: "The rounds played so far are set aside, as the forces have changed.",
      action: ["Go on", () => change({ [field.stampKey]: forcesIn(field.fields) })],
    },
    edited.length > 0 && { text: `Order of loss edited for ${listed(edited)}.` },
  ];
}

function kindOfQuestion({ kind, waves, hasCounter }: Battlefield) {
  if (kind === "invasion") return INVASION;
  return waves.length ? WAVES : hasCounter ? TRADE : BATTLE;
}

export const AlliesPage = () => (useForm().view.name === "turn" ? <TurnPage /> : <BattlePage />);

function BattleForm({ field }: { field: Battlefield }) {
  return (
    <>
      <ForcesForm field={field} />
      <OptionsForm field={field} />
      {field.kind !== "raid" && <SequelForm field={field} />}
      {field.kind !== "raid" && <OrdersForm field={field} />}
    </>
  );
}

function BattlePage() {
  const { fields, change } = useForm();
  const field = useMemo(() => new Battlefield(fields), [fields]);
  const form = useMemo(() => <BattleForm field={field} />, [field]);
  const { kind } = field;
  const asking = kindOfQuestion(field);
  const plays = usePlays(asking, campaignOf(field), kind !== "raid");
  const { chosen: odds, question } = plays;
  const rounds = useAnswer(ROUNDS, asking === BATTLE && kind !== "raid" ? question : null, odds);
  const target = { cap: fields.cap ?? "", anti_air: !fields.no_anti_air };
  const raid = useAnswer(RAID, kind === "raid" ? { ...questionOf(field), ...target } : null);
  const main = kind === "raid" ? raid : odds;
  const { notes = [], sections = [] } = main.answer ?? {};
  const isPlain = kind === "land" || kind === "sea";
  const standing = useAnswer(STANDING, field.hasPosition ? positionOf(field) : null, plays.usual);
  const entering = useEntering();
  const isUnderWay = field.hasPosition && !!plays.usual.answer;
  const pinned = isUnderWay ? { ...standing, answer: standing.answer?.pinned ?? null } : main;

  return (
    <Page
      asked={[main]}
      notices={[...noticesOf(field, change), ...notes.map((text) => ({ text }))]}
      form={form}
    >
      <Verdict asked={pinned} above={!isUnderWay && <PlayChoice {...plays} />}>
        {({ headline }) => <Parts parts={headline} />}
      </Verdict>
      {isPlain && (
        <section class="card decisions" aria-label="Decisions" tabIndex={-1}>
          <Fold title="Play it out: press on or retreat?" inUse={field.hasPosition}>
            <PlayItOut {...{ field, standing, entering }} battle={plays.usual} />
          </Fold>
          <Fold title="What to buy" inUse={field.shop.filled.length > 0}>
            <BestBuy field={field} />
          </Fold>
        </section>
      )}
      {isUnderWay && main.answer && (
        <Card title="From the start of the battle">
          <Faded asked={main}>{({ headline }) => <Parts parts={headline} />}</Faded>
        </Card>
      )}
      <Cards asked={main} sections={sections.filter(({ battle }) => !battle)} />
      {isPlain && field.sequel && odds.answer && <SlowChart kind={asking} question={question} />}
      <OneBattle asked={main} />
      <Status asked={rounds} />
      <Cards asked={rounds} sections={rounds.answer?.sections ?? []} />
    </Page>
  );
}
