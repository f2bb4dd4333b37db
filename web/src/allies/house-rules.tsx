// A ruleset file from the device. It is remembered there, and never goes into a link.

import { useLayoutEffect, useState } from "preact/hooks";
import { useAnswer } from "../engine/hooks.ts";
import { useForm } from "../ui/context.ts";
import { Button, Fold } from "../ui/layout.tsx";
import { Status } from "../ui/status.tsx";
import type { Battlefield } from "./battlefield.ts";
import { type HouseRules, houseRules, isHouse, type RulesFile } from "./editions.ts";
import { HOUSE_RULES } from "./protocol.ts";

// Far more than the library takes, so it is the library that refuses a long file.
const MOST_BYTES_READ = 1_000_000;

async function read(file: File): Promise<RulesFile> {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES_READ).arrayBuffer());
  return {
    name: file.name,
    bytes: btoa(Array.from(bytes, (b) => String.fromCharCode(b)).join("")),
  };
}

export function HouseRulesFold({ field }: { field: Battlefield }) {
  return (
    <Fold title="House rules" inUse={isHouse(field.fields.ruleset)}>
      <Chooser field={field} />
    </Fold>
  );
}

function Chooser({ field }: { field: Battlefield }) {
  const { change } = useForm();
  const [file, setFile] = useState<RulesFile | null>(null);
  const [fault, setFault] = useState<{ text: string; rules?: HouseRules } | null>(null);
  const asked = useAnswer(HOUSE_RULES, file && { file });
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
    if (!answer || !file) return;
    setFile(null);
    if ("fault" in answer) return setFault({ text: answer.fault });
    const rules = { file, edition: answer.edition };
    if (!field.lacksRules || ruleset === rules.edition.name) return adopt(rules);
    setFault({ text: `${file.name} is not the file that this battle was made with.`, rules });
  }, [answer]);

  function choose(input: HTMLInputElement) {
    const chosen = input.files?.[0];
    if (!chosen) return;
    setFault(null);
    read(chosen).then(setFile, () => setFault({ text: `${chosen.name} cannot be read.` }));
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
        A ruleset file (TOML) changes an edition’s units, or adds your own. It stays on this device,
        so whoever opens your link needs the same file.
      </p>
      <label class="file">
        Choose a ruleset file
        <input class="unseen" type="file" onChange={(event) => choose(event.currentTarget)} />
      </label>
      <Status asked={asked} />
      {fault && (
        <p class="problem" role="alert">
          {fault.text}
        </p>
      )}
      {fault?.rules && (
        <Button onClick={() => fault.rules && adopt(fault.rules)}>Use it anyway</Button>
      )}
      {kept && <Button onClick={forget}>Forget {kept.file.name}</Button>}
    </>
  );
}
