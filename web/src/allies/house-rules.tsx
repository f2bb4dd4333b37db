// A ruleset file or a TripleA game from the device. It is remembered there, and never goes into a link.

import { useLayoutEffect, useState } from "preact/hooks";
import { useAnswer } from "../engine/hooks.ts";
import { useForm } from "../ui/context.ts";
import { Button, Fold } from "../ui/layout.tsx";
import { Status } from "../ui/status.tsx";
import type { Battlefield } from "./battlefield.ts";
import { type HouseRules, houseRules, isHouse, type RulesFile } from "./editions.ts";
import { HOUSE_RULES } from "./protocol.ts";

// Python holds a few copies of a file while it reads it, and a phone has room for no more.
const MOST_BYTES = 40e6;

function read(file: File): Promise<RulesFile> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = reject;
    reader.onload = () =>
      resolve({ name: file.name, bytes: String(reader.result).split("base64,")[1] ?? "" });
    reader.readAsDataURL(file);
  });
}

export function HouseRulesFold({ field }: { field: Battlefield }) {
  return (
    <Fold title="House rules, or a TripleA game" inUse={isHouse(field.fields.ruleset)}>
      <Chooser field={field} />
    </Fold>
  );
}

/** Why a file was not taken at once, and the ways to go on with it. */
interface Fault {
  text: string;
  ways?: [label: string, act: () => void][];
}

function Chooser({ field }: { field: Battlefield }) {
  const { change } = useForm();
  const [chosen, setChosen] = useState<{ file: RulesFile; game?: string } | null>(null);
  const [fault, setFault] = useState<Fault | null>(null);
  const asked = useAnswer(HOUSE_RULES, chosen);
  const answer = asked.busy ? null : asked.answer;
  const kept = houseRules(field.fields);
  const { ruleset } = field.fields;

  function adopt(rules: HouseRules): void {
    const isOther = kept && kept.edition.name !== rules.edition.name;
    const instead = isOther ? `, in place of the saved ${kept.file.name}` : "";
    setFault(null);
    change(
      { rules_file: JSON.stringify(rules), ruleset: rules.edition.name },
      `The rules are those of ${rules.file.name}${instead}.`,
    );
  }

  // A file's fault is told until the player moves on.
  useLayoutEffect(() => setFault(null), [JSON.stringify(field.fields)]);
  useLayoutEffect(() => {
    if (!answer || !chosen) return;
    const { file } = chosen;
    setChosen(null);
    if ("fault" in answer) {
      const { fault, games } = answer;
      const text = games.length ? `${file.name} has several games. Choose one.` : fault;
      return setFault({ text, ways: games.map((game) => [game, () => setChosen({ file, game })]) });
    }
    const rules = { file: answer.file, edition: answer.edition };
    if (!field.lacksRules || ruleset === rules.edition.name) return adopt(rules);
    setFault({
      text: `${rules.file.name} is not the file that this battle was made with.`,
      ways: [["Use it anyway", () => adopt(rules)]],
    });
  }, [answer]);

  function choose(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    setFault(null);
    if (file.size > MOST_BYTES) {
      const cure = "Unpack a map, and choose the game’s .xml file in it.";
      setFault({ text: `${file.name} is over ${MOST_BYTES / 1e6} MB. ${cure}` });
    } else {
      read(file).then(
        (file) => setChosen({ file }),
        () => setFault({ text: `${file.name} cannot be read.` }),
      );
    }
    input.value = ""; // so that the same file can be chosen again, once it is mended
  }

  const forget = () =>
    change(
      { rules_file: "", ...(ruleset === kept?.edition.name && { ruleset: "" }) },
      `${kept?.file.name} is forgotten.`,
    );

  return (
    <>
      <p class="hint">
        A ruleset file (TOML) changes an edition’s units, or adds your own. A TripleA game is its
        .xml file, or its map’s zip. The file stays on this device, so whoever opens your link needs
        it too.
      </p>
      <label class="file">
        Choose a file
        <input class="unseen" type="file" onChange={(event) => choose(event.currentTarget)} />
      </label>
      <Status asked={asked} />
      {fault && (
        <p class="problem" role="alert">
          {fault.text}
        </p>
      )}
      {fault?.ways?.map(([label, act]) => (
        <Button key={label} onClick={act}>
          {label}
        </Button>
      ))}
      {kept && <Button onClick={forget}>Forget {kept.file.name}</Button>}
    </>
  );
}
