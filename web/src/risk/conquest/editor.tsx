// Entering a position on the classic map: tap a territory, then key in its troops.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LONGEST_TEXT } from "../../state/game.ts";
import { useField, useForm } from "../../ui/context.ts";
import { TextInput } from "../../ui/inputs.tsx";
import { Button } from "../../ui/layout.tsx";
import { KindMenu, TerritoryProblems } from "../kind-menu.tsx";
import { wordsOf } from "../territory.ts";
import { type Held, type Role, readBoard, type Sides, writeBoard } from "./board.ts";
import { type Arrow, buttonOf, ClassicMap } from "./map.tsx";
import "./editor.css";

const hasKeyboard = () => matchMedia("(hover: hover) and (pointer: fine)").matches;

const isNamed = (name: string) => (held: Held) => held.name === name;

/** A new object for each tap on a territory. */
interface Tap {
  byPointer: boolean;
}

export function TappedBoard(props: {
  sides: Sides;
  arrows: Arrow[];
  placement: Record<string, number>;
}) {
  const { labels, hint, roleAfter } = props.sides;
  const [text, setText] = useField("board");
  const [stack] = useField("stack");
  const { change } = useForm();
  const [selection, setSelection] = useState<{ held: Held; tap: Tap } | null>(null);
  const entered = readBoard(text);
  // A territory that is newly tapped is no part of the position until it has troops.
  const isDraft = selection?.held.troops === "" && !entered.some(isNamed(selection.held.name));
  const board = isDraft ? [...entered, selection.held] : entered;
  const selected = selection && board.find(isNamed(selection.held.name));
  const others = board.filter((held) => held !== selected);

  function select(name: string, byPointer: boolean): void {
    const left = name === selected?.name ? board : leave();
    const held = left.find(isNamed(name)) ?? {
      name,
      role: roleAfter(left),
      troops: "",
      kind: "plain",
    };
    setSelection({ held, tap: { byPointer } });
  }

  function edit(changed: Held): void {
    setSelection(selection && { ...selection, held: changed });
    if (isDraft && !changed.troops) return;
    setText(writeBoard(board.map((held) => (held === selected ? changed : held))));
  }

  /** A territory that is left with no troops goes. */
  function leave(): Held[] {
    if (selected?.troops !== "") return board;
    setText(writeBoard(others));
    return others;
  }

  function close(isRemoved: boolean): void {
    if (!selected) return;
    buttonOf(selected.name)?.focus({ preventScroll: true });
    if (isRemoved) setText(writeBoard(others), `${selected.name} is removed.`);
    else leave();
    setSelection(null);
  }

  return (
    <>
      <p class="hint">
        {hint} An attacking stack {stack ? "includes" : "leaves out"} the troop that stays behind.
        <span class="unseen"> The arrow keys move about the map.</span>
      </p>
      <ClassicMap {...props} board={board} selected={selected?.name ?? null} onSelect={select} />
      {selected && selection && (
        <Editor
          key={selected.name}
          held={selected}
          labels={labels}
          argument={`board.${board.indexOf(selected)}`}
          tap={selection.tap}
          onChange={edit}
          onDone={() => close(false)}
          onRemove={() => close(true)}
        />
      )}
      {board.map(({ name }, row) => (
        <TerritoryProblems key={name} argument={`board.${row}`} />
      ))}
      {board.length > 0 && (
        <div class="position">
          <Position {...{ board, labels }} />
          <Button onClick={() => change({ board: "", place: "" }, "The board is cleared.")}>
            Clear
          </Button>
        </div>
      )}
    </>
  );
}

/** The position in words, as some of it may be scrolled out of sight. It is the map's key too. */
function Position({ board, labels }: { board: Held[] } & Pick<Sides, "labels">) {
  const worded = ({ name, troops, kind }: Held) =>
    `${name} ${troops || "?"}${kind === "plain" ? "" : ` (${wordsOf(kind)})`}`;
  return (
    <dl>
      {Object.entries(labels).map(([role, label]) => {
        const held = board.filter((each) => each.role === role);
        return (
          held.length > 0 && (
            <div key={role}>
              <dt class={role}>{label}</dt>{" "}
              <dd>
                {held.map(worded).join(", ")}
                {role === "through" && <small> (to be taken only if that helps)</small>}
              </dd>
            </div>
          )
        );
      })}
    </dl>
  );
}

/** Brings the map out from under the editor: all of it if there is room, and at least `tapped`. */
function scrollClear(tapped: Element | null, editor: Element): void {
  const [map, box] = [tapped?.closest(".map"), tapped].map((each) => each?.getBoundingClientRect());
  if (!map || !box) return;
  const { top } = editor.getBoundingClientRect();
  scrollBy(0, Math.max(0, Math.min(map.top, map.bottom - top), box.bottom - top + 8));
}

interface EditorProps extends Pick<Sides, "labels"> {
  held: Held;
  argument: string;
  tap: Tap;
  onChange(held: Held): void;
  onDone(): void;
  onRemove(): void;
}

/** It has a keypad of its own, as a phone's would cover the map. */
function Editor({ held, labels, argument, tap, onChange, onDone, onRemove }: EditorProps) {
  const { name, role, troops, kind } = held;
  const panel = useRef<HTMLFieldSetElement>(null);
  const [isFresh, setFresh] = useState(true); // so that the first digit replaces an old count

  useLayoutEffect(() => {
    // The focus in a field would bring up a phone's keyboard.
    const types = !tap.byPointer || hasKeyboard();
    (types ? panel.current?.querySelector("input") : panel.current)?.focus({ preventScroll: true });
    if (panel.current) scrollClear(buttonOf(name), panel.current);
  }, [tap]);

  function setTroops(typed: string): void {
    setFresh(false);
    onChange({ ...held, troops: typed.slice(0, LONGEST_TEXT) });
  }
  const key = (sign: string, label: string, typed: string) => (
    <button
      key={sign}
      type="button"
      tabIndex={-1}
      aria-label={label}
      onClick={() => setTroops(typed)}
    >
      {sign}
    </button>
  );
  const digits = (signs: string) =>
    [...signs].map((sign) => key(sign, sign, (isFresh ? "" : troops) + sign));

  return (
    <fieldset
      class="editor"
      data-one-entry
      ref={panel}
      tabIndex={-1}
      aria-label={`Editing ${name}`}
      onKeyDown={(event) => {
        const isInField = event.target instanceof HTMLInputElement;
        if (event.key !== "Escape" && !(event.key === "Enter" && isInField)) return;
        event.preventDefault();
        onDone();
      }}
    >
      <div class="named">
        <h3>{name}</h3>
        <TextInput
          label={`Troops in ${name}`}
          argument={argument}
          keyboard="numeric"
          placeholder="troops"
          value={troops}
          onChange={setTroops}
        />
        {role !== "stack" && (
          <KindMenu
            name={name}
            argument={argument}
            kind={kind}
            onChange={(kind) => onChange({ ...held, kind })}
          />
        )}
      </div>
      <div class="roles">
        <div class="segmented" role="radiogroup" aria-label={`Whose ${name} is`}>
          {(Object.entries(labels) as [Role, string][]).map(([choice, label]) => (
            <label key={choice}>
              <input
                type="radio"
                name="role"
                checked={choice === role}
                onChange={() => onChange({ ...held, role: choice })}
              />
              {label}
            </label>
          ))}
        </div>
        <Button label={`Remove ${name}`} onClick={onRemove}>
          ×
        </Button>
      </div>
      <div class="keypad">
        {digits("12345")}
        {key("⌫", "Delete a digit", troops.slice(0, -1))}
        {digits("67890")}
        <Button onClick={onDone}>Done</Button>
      </div>
    </fieldset>
  );
}
