// Filling an army in from text, or from the territories of a TripleA game.

import { useState } from "preact/hooks";
import { useRequest } from "../engine/hooks.ts";
import { listed } from "../format.ts";
import { useForm } from "../ui/context.ts";
import { Menu, TextInput } from "../ui/inputs.tsx";
import { Button, Fold } from "../ui/layout.tsx";
import { Requested } from "../ui/status.tsx";
import type { Army } from "./army.ts";
import type { Battlefield } from "./battlefield.ts";
import { type Edition, inWords, isGame } from "./editions.ts";
import { FORCE } from "./protocol.ts";
import { questionOf } from "./questions.ts";

const LONGEST_TEXT = 2000;

export function Fill({ field }: { field: Battlefield }) {
  const title = isGame(field.edition) ? "Pick a territory, or paste a force" : "Paste a force";
  return (
    <Fold title={title}>
      <Filling field={field} />
    </Fold>
  );
}

/** What the library calls such an army, which settles who in a territory belongs to it. */
function argumentOf({ part: { argument, side } }: Army): string {
  if (argument.startsWith("load")) return "cargo";
  return ["bombard", "interceptors"].includes(argument) ? argument : side;
}

/** Where several nations have units, each can be picked alone too. */
const placesOf = ({ territories = {} }: Edition) =>
  Object.entries(territories)
    .sort(([one], [other]) => one.localeCompare(other, "en", { numeric: true }))
    .flatMap(([name, owners]) => [
      name,
      ...(owners.length > 1 ? owners.map((owner) => `${name}: ${owner}`) : []),
    ]);

function Filling({ field }: { field: Battlefield }) {
  const { change } = useForm();
  const [text, setText] = useState("");
  const [prefix, setPrefix] = useState("");
  const [isAdded, setAdded] = useState(false);
  const armies = field.armies.filter(({ units }) => units.length);
  const army = armies.find(({ part }) => part.prefix === prefix) ?? field.attacker;
  const { ruleset, rules_file } = questionOf(field);
  const question = { ruleset, rules_file, text, argument: argumentOf(army) };

  const asked = useRequest(FORCE, text.trim() ? question : null, (force) => {
    const own = army.filled.filter(([suffix]) => suffix.startsWith(".") && suffix !== ".order");
    const emptied = isAdded ? [] : own.map(([suffix]) => [army.part.prefix + suffix, ""]);
    const counts = Object.entries(force).map(([piece, count]) => [
      army.key(piece),
      String(count + (isAdded ? army.count([piece]) : 0)),
    ]);
    if (!counts.length) return;
    // On a phone this notice can fold the lasting one away, so it says what is left out too.
    const unused = Object.keys(force).filter((piece) => !army.pieces.includes(piece));
    const without = unused.length ? `, without ${listed(unused.map(inWords))}` : "";
    change(Object.fromEntries([...emptied, ...counts]), `${army.part.label}: filled in${without}.`);
    setText("");
  });
  const fill = (adds: boolean) => () => {
    setAdded(adds);
    asked.ask();
  };
  const kept = asked.refusal || asked.answer ? "" : text.trim();
  const pick = (place: string) =>
    setText([kept, `@${place.replace(/[,;+@]/g, " ")}`].filter(Boolean).join(", "));

  return (
    <>
      <Menu
        label="The army to fill in"
        value={army.part.prefix}
        onChange={(chosen) => {
          setText(kept);
          setPrefix(chosen);
        }}
        choices={armies.map(({ part }) => [part.prefix, part.label])}
      />
      {isGame(field.edition) && (
        <Menu
          label="Territory, as the game starts"
          value=""
          onChange={pick}
          choices={[
            ["", "Pick a territory…"],
            ...placesOf(field.edition).map((each) => [each, each] as const),
          ]}
        />
      )}
      <TextInput
        label="The force, in words"
        argument="text"
        placeholder="6 inf, 2 art, ftr"
        lines={2}
        longest={LONGEST_TEXT}
        value={text}
        onChange={setText}
      />
      <div class="pair">
        <Button disabled={!text.trim()} onClick={fill(false)}>
          Replace
        </Button>
        <Button disabled={!text.trim()} onClick={fill(true)}>
          Add to them
        </Button>
      </div>
      <Requested asked={asked}>
        {() => <p role="status">That has no units for this army.</p>}
      </Requested>
    </>
  );
}
