import { useLayoutEffect, useRef } from "preact/hooks";
import { sentence } from "../format.ts";
import { useField } from "../ui/context.ts";
import { Button, Card } from "../ui/layout.tsx";
import { type Battlefield, SIDES, type Side } from "./battlefield.ts";
import { inWords, unitLabel } from "./editions.ts";

export function OrdersForm({ field }: { field: Battlefield }) {
  return (
    <Card title="Order of loss">
      <p class="hint">Units at the top are lost first.</p>
      <div class="pair orders">
        {SIDES.map((side) => (
          <Order key={side} field={field} side={side} />
        ))}
      </div>
    </Card>
  );
}

function Order({ field, side }: { field: Battlefield; side: Side }) {
  const [, setOrder] = useField(field.key(side, "order"));
  const order = field.order(side);

  // Moving an element drops its focus.
  const pressed = useRef<HTMLElement | null>(null);
  useLayoutEffect(() => {
    pressed.current?.focus({ preventScroll: true });
    pressed.current = null;
  });

  const move = (name: string, place: number, direction: string, arrow: string) => {
    const other = order[place] ?? name;
    const exchange = () => {
      pressed.current = document.activeElement as HTMLElement;
      const moved = order.map((each) => ({ [name]: other, [other]: name })[each] ?? each).join();
      setOrder(moved === field.usualOrder(side).join() ? "" : moved);
    };
    const label = `${sentence(side)} loses ${inWords(name)} ${direction}`;
    return (
      <Button label={label} disabled={other === name} onClick={exchange}>
        {arrow}
      </Button>
    );
  };

  return (
    <div>
      <h3 class={side}>
        {sentence(side)} {field.isReordered(side) && <small class="badge">edited</small>}
      </h3>
      <ol class="order">
        {order.map((name, place) => (
          <li key={name}>
            <span>{unitLabel(name)}</span>
            {move(name, place - 1, "sooner", "↑")}
            {move(name, place + 1, "later", "↓")}
          </li>
        ))}
      </ol>
      {field.isReordered(side) && (
        <Button onClick={() => setOrder("")}>
          Reset<span class="unseen"> the {side}’s order</span>
        </Button>
      )}
    </div>
  );
}
