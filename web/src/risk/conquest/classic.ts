// Where the diagram draws each territory. The continents and the borders come from the planner.

import { FACTS } from "../facts.ts";

export type Point = [x: number, y: number];

/** Each territory's cell and, if its name does not fit there, a shorter one. */
const CELLS: Record<string, [column: number, row: number, short?: string]> = {
  Alaska: [0, 0],
  "Northwest Territory": [1, 0, "NW Terr."],
  Greenland: [2, 0],
  Alberta: [0, 1],
  Ontario: [1, 1],
  Quebec: [2, 1],
  "Western United States": [0, 2, "W US"],
  "Eastern United States": [1, 2, "E US"],
  "Central America": [0, 3, "C America"],
  Venezuela: [1, 3],
  Peru: [1, 4],
  Brazil: [2, 4],
  Argentina: [1, 5],
  Iceland: [3, 0],
  Scandinavia: [4, 0, "Scandin."],
  "Great Britain": [3, 1, "Britain"],
  "Northern Europe": [4, 1, "N Europe"],
  Ukraine: [5, 1],
  "Western Europe": [3, 2, "W Europe"],
  "Southern Europe": [4, 2, "S Europe"],
  "North Africa": [3, 3, "N Africa"],
  Egypt: [4, 3],
  Congo: [3, 4],
  "East Africa": [4, 4, "E Africa"],
  "South Africa": [3, 5, "S Africa"],
  Madagascar: [4, 5, "Madag."],
  Ural: [6, 1],
  Siberia: [7, 1],
  Yakutsk: [8, 0],
  Irkutsk: [8, 1],
  Kamchatka: [9, 1, "Kamch."],
  Afghanistan: [6, 2, "Afghan."],
  China: [7, 2],
  Mongolia: [8, 2],
  Japan: [9, 2],
  "Middle East": [5, 3, "Mideast"],
  India: [6, 3],
  Siam: [7, 3],
  Indonesia: [7, 4],
  "New Guinea": [8, 4, "N Guinea"],
  "Western Australia": [7, 5, "W Aust."],
  "Eastern Australia": [8, 5, "E Aust."],
};

// In the diagram's own units, which are pixels when it is at its smallest.
const CELL = { width: 74, height: 62 };
export const BOX = { width: 56, height: 44 };
const MARGIN = { side: 6, top: 26, bottom: 6 };
export const SIZE = {
  width: 9 * CELL.width + BOX.width + 2 * MARGIN.side,
  height: 5 * CELL.height + BOX.height + MARGIN.top + MARGIN.bottom,
};

export const CONTINENTS = FACTS.continents;
export const TERRITORIES = Object.values(CONTINENTS).flat();
export const BORDERS = FACTS.borders.map(
  (places) => places.map((place) => TERRITORIES[place]) as [string, string],
);

export const shortName = (name: string) => CELLS[name]?.[2] ?? name;

export const neighbours = (name: string) =>
  BORDERS.flatMap((pair) => (pair.includes(name) ? pair.filter((each) => each !== name) : []));

export function centre(name: string): Point {
  const [column, row] = CELLS[name] ?? [0, 0];
  return [
    MARGIN.side + BOX.width / 2 + column * CELL.width,
    MARGIN.top + BOX.height / 2 + row * CELL.height,
  ];
}

/** Where the way from a territory's centre towards a point leaves its box. */
function edge([x, y]: Point, [towardsX, towardsY]: Point, inset: number): Point {
  const [across, down] = [towardsX - x, towardsY - y];
  const share = Math.min(
    (BOX.width / 2 - inset) / Math.abs(across),
    (BOX.height / 2 - inset) / Math.abs(down),
  );
  return [x + share * across, y + share * down];
}

/** A line from one box to another. The border across the Pacific goes over the top. */
export function route(from: string, to: string, inset: number): Point[] {
  const [start, end] = [centre(from), centre(to)];
  const isAcrossPacific = Math.abs(start[0] - end[0]) > SIZE.width / 2;
  const turns = isAcrossPacific ? [start, end].map(([x]): Point => [x, MARGIN.top / 4]) : [];
  return [edge(start, turns[0] ?? end, inset), ...turns, edge(end, turns[1] ?? start, inset)];
}

/** The nearest territory in a direction, for the arrow keys. */
export function nextTo(name: string, [right, down]: Point): string | undefined {
  const [x, y] = centre(name);
  const ahead = TERRITORIES.flatMap((other) => {
    const [otherX, otherY] = centre(other);
    const along = (otherX - x) * right + (otherY - y) * down;
    const aside = Math.abs((otherX - x) * down + (otherY - y) * right);
    return along > 0 ? [{ other, distance: along + 4 * aside }] : [];
  });
  return ahead.sort((one, other) => one.distance - other.distance)[0]?.other;
}
