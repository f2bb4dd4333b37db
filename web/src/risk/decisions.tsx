// The choices within one battle. Each waits in a fold, and is worked out when that is opened.

import { useState } from "preact/hooks";
import { type Asked, useAnswer } from "../engine/hooks.ts";
import { number } from "../format.ts";
import { Button } from "../ui/layout.tsx";
import { type Fact, Facts, Table, Value } from "../ui/results.tsx";
import { Answered } from "../ui/status.tsx";
import { ADVICE, type Attack, DEFENCE } from "./protocol.ts";

const MOST_SWITCH_ROWS = 8;

/** Chances in the library's wording, each with its name and its full value. */
function worded(chances: [string, string][], values: Record<string, number>): Fact[] {
  return Object.entries(values).map(([name, value], place) => {
    const [label = "", text = ""] = chances[place] ?? [];
    return [label, <Value key={name} {...{ name, value, text }} />];
  });
}

function HeldBack({ troops }: { troops: number }) {
  return troops ? (
    <p class="hint">
      These counts leave out the {number(troops)} that the attack limit holds back.
    </p>
  ) : null;
}

interface DecisionProps {
  attack: Attack;
  /** The headline, which goes first and says what is wrong with the form. */
  after: Asked<unknown>;
}

export function BlitzOrRoll({ attack, after }: DecisionProps) {
  return (
    <Answered asked={useAnswer(ADVICE, attack, after)}>
      {({ text, win_chance, blitzing_chance, rolling_chance, held_back }) => (
        <>
          <p>
            <strong>{text.now}</strong> {text.commit}
          </p>
          <Facts
            facts={worded(text.chances, {
              best_play_chance: win_chance,
              blitzing_chance,
              rolling_chance,
            })}
          />
          {text.switch && <p>{text.switch}</p>}
          {text.switch_rows.length > 0 && (
            <Table
              caption="When to blitz"
              headings={["Defenders left", "Blitz with at least"]}
              rows={text.switch_rows}
              words={2}
              most={MOST_SWITCH_ROWS}
            />
          )}
          {text.notes.map((note) => (
            <p key={note} class="hint">
              {note}
            </p>
          ))}
          <HeldBack troops={held_back} />
        </>
      )}
    </Answered>
  );
}

export function BestDefence({ attack, after }: DecisionProps) {
  const [full, setFull] = useState(false);
  return (
    <>
      <p class="hint">
        For editions in which the defender sees the attack roll, and then chooses how many dice to
        throw. The attacker fights to the end.
      </p>
      <Answered asked={useAnswer(DEFENCE, { ...attack, full }, after)}>
        {({ text, win_chance, rule_chance, all_dice_chance, held_back }) => (
          <>
            {[...text.rule, text.first_roll].filter(Boolean).map((sentence) => (
              <p key={sentence}>{sentence}</p>
            ))}
            <h3>The attacker’s chance against</h3>
            <Facts
              facts={worded(text.chances, {
                best_defence_chance: win_chance,
                rule_chance,
                all_dice_chance,
              })}
            />
            {text.exceptions.length > 0 && (
              <>
                <h3>Exceptions to the rule, the most valuable first</h3>
                <Table
                  caption="Exceptions to the rule"
                  headings={["Highest dice", "Throw", "At attackers v defenders"]}
                  rows={text.exceptions}
                  words={3}
                />
              </>
            )}
            {!text.is_complete && <Button onClick={() => setFull(true)}>List every case</Button>}
            <HeldBack troops={held_back} />
          </>
        )}
      </Answered>
    </>
  );
}
