// A ruleset file from the device. It is remembered there, and never goes into a link.

import { useLayoutEffect, useState } from "preact/hooks";
import { useAnswer } from "../engine/hooks.ts";
import { useForm, useUndoable } from "../ui/context.ts";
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
  const { change, say } = useForm();
  const changeUndoably = useUndoable();
  const [file, setFile] = useState<RulesFile | null>(null);
  const [fault, setFault] = useState("");
  const asked = useAnswer(HOUSE_RULES, file && { file });
  const answer = asked.busy ? null : asked.answer;
  const kept = houseRules(field.fields);
  const { ruleset } = field.fields;

  // A file's fault is told until the player moves on.
  useLayoutEffect(() => setFault(""), [field.fields]);
  useLayoutEffect(() => {
    if (!answer || !file) return;
    setFile(null);
    if ("fault" in answer) return setFault(answer.fault);
    const { edition } = answer;
    const differs =
      field.lacksRules && ruleset !== edition.name ? " It is not the link’s own file." : "";
    const rules: HouseRules = { file, edition };
    change({ rules_file: JSON.stringify(rules), ruleset: edition.name });
    say({ text: `The rules are those of ${file.name}.${differs}` });
  }, [answer]);

  function choose(input: HTMLInputElement) {
    const chosen = input.files?.[0];
    if (!chosen) return;
    setFault("");
    read(chosen).then(setFile, () => setFault(`${chosen.name} cannot be read.`));
    input.value = ""; // so that the same file can be chosen again, once it is mended
  }

  const forget = () =>
    changeUndoably(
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
          {fault}
        </p>
      )}
      {kept && <Button onClick={forget}>Forget {kept.file.name}</Button>}
    </>
  );
}
