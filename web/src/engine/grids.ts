// Risk win chances that the generator has worked out already, for use while Python starts.

import { useLayoutEffect, useState } from "preact/hooks";
import { engine } from "./engine.ts";
import { useStartup } from "./hooks.ts";

declare const GRIDS: { side: number; scale: number; files: Record<string, string> };

export interface PlainBattle {
  /** The names of the modifiers that are on, and "balanced". With any other there is no grid. */
  switches: string[];
  /** Those free to attack. */
  attackers: number;
  defenders: number;
}

const loaded = new Map<string, DataView>();

async function load(file: string): Promise<void> {
  const response = await fetch(`assets/${file}`);
  const grid = new DataView(await response.arrayBuffer());
  if (response.ok && grid.byteLength === 2 * GRIDS.side ** 2) loaded.set(file, grid);
}

/** The win chance to the places that are shown, if it is to hand, until Python `hasAnswered`. */
export function useGridChance(battle: PlainBattle | null, hasAnswered: boolean): number | null {
  const isStarting = useStartup().stage !== "ready";
  const isNeeded = isStarting || !hasAnswered;
  const file = battle && isNeeded ? GRIDS.files[[...battle.switches].sort().join()] : undefined;
  const [, setArrived] = useState(0);

  useLayoutEffect(() => {
    if (!file || !isStarting || loaded.has(file)) return;
    // Python gives the same answer later, so a grid that fails to come is no loss.
    const arrival = load(file).then(
      () => setArrived(loaded.size),
      () => {},
    );
    engine.yieldTo(arrival);
  }, [file]);

  const grid = file && loaded.get(file);
  if (!battle || !grid) return null;
  const { attackers, defenders } = battle;
  if (Math.min(attackers, defenders) < 1 || Math.max(attackers, defenders) > GRIDS.side)
    return null;
  return grid.getUint16(2 * ((attackers - 1) * GRIDS.side + defenders - 1), true) / GRIDS.scale;
}
