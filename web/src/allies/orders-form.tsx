import { useLayoutEffect, useRef } from "preact/hooks";
import { useField } from "../ui/context.ts";
import { Menu, Problem } from "../ui/inputs.tsx";
import { Button, Card } from "../ui/layout.tsx";
import type { Battlefield } from "./battlefield.ts";
import { BestOrder } from "./best-order.tsx";
import { inWords, unitLabel } from "./editions.ts";
import type { Order, Turn } from "./order.ts";

// The longest menu of counts for a part of a kind.
const MOST_IN_A_PART = 50;

export function OrdersForm({ field }: { field: Battlefield }) {
  const orders = field.orders.filter(({ turns }) => turns.length > 1);
  return (
    <Card title="Order of loss">
      <p class="hint">
        {orders.length
          ? "Units at the top are lost first. ÷ splits a kind, so that some can be lost at another time."
          : "A side with several kinds of unit can choose which to lose first."}
      </p>
      <div class="pair orders">
        {orders.map((order) => (
          <OrderList key={order.key} {...{ field, order }} />
        ))}
      </div>
    </Card>
  );
}

const ownerOf = ({ army: { part } }: Order): string =>
  ({ overland: "Attacker", reinforcements: "Holding force" })[part.argument] ?? part.label;

/** Within a sentence: "the attacker", but "wave 2". */
export const theOwnerOf = (order: Order) =>
  `${/\d$/.test(ownerOf(order)) ? "" : "the "}${ownerOf(order).toLowerCase()}`;

function OrderList({ field, order }: { field: Battlefield; order: Order }) {
  const [, setText] = useField(order.key);
  const { turns, army } = order;
  const owner = ownerOf(order);
  const { side } = army.part;
  const isSearchable = army === field[side] && field.kind !== "invasion" && order.usual.length > 1;

  // Moving an element drops its focus.
  const pressed = useRef<HTMLElement | null>(null);
  useLayoutEffect(() => {
    pressed.current?.focus({ preventScroll: true });
    pressed.current = null;
  });
  const replace = (place: number, length: number, ...others: Turn[]) => {
    pressed.current = document.activeElement as HTMLElement;
    setText(order.text([...turns.slice(0, place), ...others, ...turns.slice(place + length)]));
  };

  function row(turn: Turn, place: number) {
    const { name, count } = turn;
    const parts = turns.filter((each) => each.name === name && each.count);
    const size = order.size(name) ?? MOST_IN_A_PART;
    const spare = parts.reduce((left, part) => left - (part.count ?? 0), size) - 1;
    const words = `${count ?? (parts.length ? "other" : "")} ${inWords(name)}`.trim();
    const [above, below] = [turns[place - 1], turns[place + 1]];
    const length = Math.max(count ?? 0, Math.min(MOST_IN_A_PART, (count ?? 0) + spare));
    return (
      <li key={`${name} ${parts.indexOf(turn)}`}>
        {count && (
          <Menu
            label={`${owner}: ${inWords(name)} in part ${parts.indexOf(turn) + 1}`}
            value={String(count)}
            choices={Array.from({ length }, (_, n) => [`${n + 1}`, `${n + 1}`])}
            onChange={(text) => replace(place, 1, { name, count: Number(text) })}
          />
        )}
        <span>{count ? inWords(name) : unitLabel(words)}</span>
        {count && (
          <Button label={`${owner} rejoins ${words}`} onClick={() => replace(place, 1)}>
            ×
          </Button>
        )}
        {!count && spare > 0 && (
          <Button
            label={`${owner} splits ${words}`}
            onClick={() => replace(place + 1, 0, { name, count: 1 })}
          >
            ÷
          </Button>
        )}
        <Button
          label={`${owner} loses ${words} sooner`}
          disabled={!above}
          repeats
          onClick={() => above && replace(place - 1, 2, turn, above)}
        >
          ↑
        </Button>
        <Button
          label={`${owner} loses ${words} later`}
          disabled={!below}
          repeats
          onClick={() => below && replace(place, 2, below, turn)}
        >
          ↓
        </Button>
      </li>
    );
  }

  return (
    <div class="ordering">
      <h3 class={army.colour}>
        {owner} {order.isEdited && <small class="badge">edited</small>}
      </h3>
      {order.isWorkedOut ? (
        <>
          <p class="hint">As in TripleA: first the unit whose loss takes least from its power.</p>
          <Button onClick={() => setText(order.text(turns))}>
            Set an order<span class="unseen"> for {theOwnerOf(order)}</span>
          </Button>
        </>
      ) : (
        <ol class="order">{turns.map(row)}</ol>
      )}
      <Problem argument={army.option(`${side}_order`).argument} />
      {isSearchable && <BestOrder field={field} side={side} />}
      {order.isEdited && (
        <Button
          onClick={() => setText("", `The order of loss is as usual for ${theOwnerOf(order)}.`)}
        >
          Reset<span class="unseen"> {theOwnerOf(order)}’s order</span>
        </Button>
      )}
    </div>
  );
}
