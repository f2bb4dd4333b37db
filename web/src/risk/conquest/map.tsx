// The diagram of the classic map: a button for each territory, over lines for the borders.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { listed } from "../../format.ts";
import { useForm } from "../../ui/context.ts";
import { wordsOf } from "../territory.ts";
import type { Held, Sides } from "./board.ts";
import {
  BORDERS,
  BOX,
  CONTINENTS,
  centre,
  neighbours,
  nextTo,
  type Point,
  route,
  SIZE,
  shortName,
  TERRITORIES,
} from "./classic.ts";
import "./map.css";

export interface Arrow {
  source: string;
  target: string;
  /** Its place among the attacks to come. One that has been fought has none. */
  number?: number;
  isWon?: boolean;
}

interface MapProps {
  sides: Sides;
  board: Held[];
  arrows: Arrow[];
  placement: Record<string, number>;
  selected: string | null;
  /** A keyboard or a screen reader has no use for the keypad, so it matters which was used. */
  onSelect(name: string, byPointer: boolean): void;
}

const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A phone shows a part of the map at a time. Each is centred between these territories. */
const PARTS = {
  Americas: ["Alaska"],
  "Europe, Africa": ["North Africa", "Ukraine"],
  "Asia, Australia": ["Afghanistan", "Japan"],
};

// The boxes have round corners, so a line has to start a little inside them.
const BORDER_INSET = 6;
const ARROW_INSET = 3;

export const buttonOf = (name: string) =>
  document.querySelector<HTMLElement>(`.map [data-territory="${name}"]`);

function placeOf(name: string) {
  const [x, y] = centre(name);
  const share = (part: number, whole: number) => `${(100 * part) / whole}%`;
  return {
    left: share(x - BOX.width / 2, SIZE.width),
    top: share(y - BOX.height / 2, SIZE.height),
    width: share(BOX.width, SIZE.width),
    height: share(BOX.height, SIZE.height),
  };
}

const middleOf = (names: string[]) => {
  const across = names.map((name) => centre(name)[0]);
  return (Math.min(...across) + Math.max(...across)) / 2;
};

export function ClassicMap({ sides, board, arrows, placement, selected, onSelect }: MapProps) {
  const frame = useRef<HTMLDivElement>(null);
  const [tabStop, setTabStop] = useState(board[0]?.name ?? TERRITORIES[0]);
  const wrong = useForm().problems.flatMap(({ field }) =>
    field?.startsWith("board.") ? [board[Number(field.split(".")[1])]] : [],
  );

  const bringIntoView = (names: string[]) => {
    const { scrollWidth = 0, clientWidth = 0 } = frame.current ?? {};
    frame.current?.scrollTo((middleOf(names) / SIZE.width) * scrollWidth - clientWidth / 2, 0);
  };
  // For a position that comes from a link. One that is being tapped must stay under the finger.
  const names = board.map(({ name }) => name);
  useLayoutEffect(() => {
    const isTapped = selected !== null || frame.current?.contains(document.activeElement);
    if (names.length > 0 && !isTapped) bringIntoView(names);
  }, [names.join()]);

  const territory = (name: string) => {
    const held = board.find((each) => each.name === name);
    // A territory that holds out is attacked again.
    const attacks = arrows.filter(({ target }) => target === name);
    const isTaken = attacks.some(({ isWon }) => isWon);
    const numbers = attacks.flatMap(({ number }) => number ?? []);
    const placed = placement[name];
    const kind = held && held.kind !== "plain" && wordsOf(held.kind);
    const facts = [
      name,
      held && sides.labels[held.role],
      held?.troops,
      kind,
      placed && `place ${placed}`,
    ];
    return (
      <button
        key={name}
        type="button"
        class={[held?.role, wrong.includes(held) && "wrong"].filter(Boolean).join(" ")}
        style={placeOf(name)}
        data-territory={name}
        tabIndex={name === tabStop ? 0 : -1}
        title={`Borders ${listed(neighbours(name))}`}
        aria-expanded={name === selected}
        onFocus={() => setTabStop(name)}
        onClick={({ detail }) => onSelect(name, detail > 0)}
        onKeyDown={(event) => {
          const direction = DIRECTIONS[event.key];
          if (!direction) return;
          event.preventDefault();
          buttonOf(nextTo(name, direction) ?? name)?.focus();
        }}
      >
        <span class="unseen">
          {[...facts, isTaken && "taken", numbers.length > 0 && `attack ${numbers.join(" and ")}`]
            .filter(Boolean)
            .join(", ")}
        </span>
        <span class="face" aria-hidden="true">
          {shortName(name)}
          {held && (
            <b style={{ "--letters": String(held.troops.length + 1) }}>
              {held.troops || "?"}
              {kind && "*"}
            </b>
          )}
          {placed ? <i>+{placed}</i> : null}
          {(isTaken || numbers.length > 0) && <em>{isTaken ? "✓" : numbers.join()}</em>}
        </span>
      </button>
    );
  };

  return (
    <>
      <div class="parts">
        {Object.entries(PARTS).map(([label, middle]) => (
          <button
            key={label}
            type="button"
            tabIndex={-1}
            aria-label={`Show ${label}`}
            onClick={() => bringIntoView(middle)}
          >
            {label}
          </button>
        ))}
      </div>
      <div class="map-frame" ref={frame}>
        <div class="map" style={{ "--width": String(SIZE.width), "--height": String(SIZE.height) }}>
          <svg viewBox={`0 0 ${SIZE.width} ${SIZE.height}`} aria-hidden="true">
            {BORDERS.map(([one, other]) => (
              <polyline
                key={one + other}
                class="border"
                points={route(one, other, BORDER_INSET).join(" ")}
              />
            ))}
          </svg>
          {Object.entries(CONTINENTS).map(([continent, names], place) => (
            <fieldset key={continent} class={`continent-${place}`} aria-label={continent}>
              {names.map(territory)}
            </fieldset>
          ))}
          <svg viewBox={`0 0 ${SIZE.width} ${SIZE.height}`} aria-hidden="true">
            {arrows.map((arrow, place) => (
              <ArrowShape key={place} {...arrow} />
            ))}
          </svg>
        </div>
      </div>
    </>
  );
}

function ArrowShape({ source, target, number }: Arrow) {
  const points = route(source, target, ARROW_INSET);
  const [[fromX, fromY], [x, y]] = points.slice(-2) as [Point, Point];
  const angle = Math.atan2(y - fromY, x - fromX);
  const neck = [x - 10 * Math.cos(angle), y - 10 * Math.sin(angle)];
  return (
    <g class={number ? "arrow" : "arrow done"} data-arrow={`${source} → ${target}`}>
      <polygon
        points="1,0 -13,-8 -13,8"
        transform={`translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`}
      />
      <polyline points={[...points.slice(0, -1), neck].join(" ")} />
    </g>
  );
}
