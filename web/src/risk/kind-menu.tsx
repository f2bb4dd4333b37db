import { Menu, Problem, TextInput } from "../ui/inputs.tsx";
import { KINDS, TYPED, unpunctuated, wordsOf } from "./territory.ts";

interface KindProps {
  /** The territory's. */
  name: string;
  /** That of its troops. */
  argument: string;
  kind: string;
  onChange(kind: string): void;
}

/** A territory's modifiers: one of a list, or any that can be typed. */
export function KindMenu({ name, argument, kind, onChange }: KindProps) {
  const isTyped = kind.startsWith(TYPED);
  const toStartFrom = kind === "plain" ? "d8+d6" : kind;
  return (
    <>
      <Menu
        label={`Kind of ${name}`}
        argument={isTyped ? undefined : `${argument}.kind`}
        value={isTyped ? TYPED : kind}
        choices={[...KINDS, [TYPED, "Other…"]]}
        onChange={(chosen) => onChange(chosen === TYPED ? TYPED + toStartFrom : chosen)}
      />
      {isTyped && (
        <div class="field typed-kind">
          <TextInput
            label={`Dice and modifiers of ${name}`}
            argument={`${argument}.kind`}
            value={wordsOf(kind)}
            onChange={(words) => onChange(TYPED + unpunctuated(words))}
          />
          <p class="hint">Its dice or modifiers, such as 3d8, d8+d6 or leader+stronghold.</p>
        </div>
      )}
    </>
  );
}

/** What is wrong with a territory's troops, and with its kind. */
export function TerritoryProblems({ argument }: { argument: string }) {
  return (
    <>
      <Problem argument={argument} />
      <Problem argument={`${argument}.kind`} />
    </>
  );
}
