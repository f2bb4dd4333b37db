// The second tap of a pair is seldom meant. It may repeat a Clear, or hit what the first has put
// under the finger. A control with `data-once` is of the first sort.

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 30;
const CONTROLS = "button, label, summary, a";

const controlAt = ({ target }: Event) => (target as Element).closest(CONTROLS);

function placeOf(control: Element): string {
  const { x, y } = control.getBoundingClientRect();
  return `${Math.round(x)} ${Math.round(y)}`;
}

class Tap {
  private readonly text: string | null;
  private readonly place: string;
  private readonly scrolled = scrollY;

  constructor(
    private readonly event: MouseEvent,
    private readonly control: Element,
  ) {
    this.text = control.textContent;
    this.place = placeOf(control);
  }

  /** Whether `next` is this tap's twin, but would do what the player does not mean. */
  isMisledTwin(next: MouseEvent): boolean {
    const { timeStamp, clientX, clientY } = this.event;
    if (next.timeStamp - timeStamp > DOUBLE_TAP_MS) return false;
    if (Math.hypot(next.clientX - clientX, next.clientY - clientY) > FINGER_PX) return false;
    const isOnce = this.control.hasAttribute("data-once");
    if (controlAt(next) === this.control) return isOnce || this.control.textContent !== this.text;
    // A page that has grown shorter scrolls back by itself, to its end. Any other scroll is meant.
    const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    const isUnscrolled = scrollY === this.scrolled || (isAtEnd && scrollY < this.scrolled);
    return isUnscrolled && (isOnce || placeOf(this.control) !== this.place);
  }
}

/** Ignores the second of two quick taps on one spot, unless it is meant. */
export function guardDoubleTaps(): void {
  let last: Tap | null = null;
  const guard = (event: MouseEvent) => {
    if (!event.detail) return; // from the keyboard
    if (last?.isMisledTwin(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      const control = controlAt(event);
      last = control && new Tap(event, control);
    }
  };
  addEventListener("hashchange", () => {
    last = null;
  });
  for (const type of ["mousedown", "click"] as const) addEventListener(type, guard, true);
}
