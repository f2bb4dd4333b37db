// A game's form is a flat set of text fields. An empty field and a missing one are the same.
//
// A field belongs to one of three things:
// - A battle: the one in a view, such as Sea or Conquest. A link holds one battle.
// - The rules of the game. Each battle has a copy, and the player's changes reach every copy.
// - The device, such as a file. It is never in a link.

export type Fields = Readonly<Record<string, string>>;
export type Accepts = (value: string) => boolean;

/** A kind of question, which keeps a battle of its own. */
export interface View {
  /** What the device keeps its battle under. It must stay the same from release to release. */
  name: string;
  /** What a notice calls its battle. */
  words: string;
  /** The fields by which a link names it. */
  marks: Fields;
  /** The battle that a first visit shows. */
  sample?: Fields;
}

export interface Field {
  /** Whether a value makes sense in it. */
  accepts: Accepts;
  /** The names of the views that have it, or else what it belongs to. */
  of: readonly string[] | "rules" | "device";
}

export interface Game {
  name: string;
  title: string;
  /** Where a link has the marks of several, the last of them is meant. */
  views: readonly [View, ...View[]];
  field(key: string, among: Fields): Field | undefined;
  onDevice?: string[];
  /** Brings the fields that depend on others into line, after any change to a battle. */
  settle?(before: Fields, after: Fields): Fields;
  /** Such a battle keeps its rules when they are changed in another view. */
  isUnderWay?(battle: Fields): boolean;
}

export const LONGEST_TEXT = 40;
export const upTo = (length: number) => (value: string) => value.length <= length;
export const isText = upTo(LONGEST_TEXT);
export const isFlag = (value: string) => value === "1";
export const oneOf = (choices: readonly string[]) => (value: string) => choices.includes(value);

/** A count in plain digits, for the form's own use. Python reads what the player is answered on. */
export function plainCount(text = ""): number | null {
  const isPlain = /^-?(\d{1,15}|\d{1,3}([,_\s]\d{3}){1,4})$/.test(text.trim());
  return isPlain ? Number(text.replace(/[,_\s]/g, "")) : null;
}

/** A count as it was typed, unless that is more than there can be. */
export const atMost = (text: string, most: number) =>
  most > 0 && (plainCount(text) ?? 0) > most ? String(most) : text;

export const viewOf = ({ views }: Game, fields: Fields): View =>
  views.findLast(({ marks }) => Object.keys(marks).every((key) => fields[key] === marks[key])) ??
  views[0];

/** Those of the `fields` whose owner passes a test. */
export const ownedBy = (game: Game, fields: Fields, test: (of: Field["of"]) => boolean): Fields =>
  Object.fromEntries(
    Object.entries(fields).filter(([key]) => test(game.field(key, fields)?.of ?? [])),
  );

export const rulesIn = (game: Game, fields: Fields) =>
  ownedBy(game, fields, (of) => of === "rules");

/** What makes a view's battle, of `fields` that may have others too. */
export function battleIn(game: Game, view: View, fields: Fields): Fields {
  const own = ownedBy(game, fields, (of) => Array.isArray(of) && of.includes(view.name));
  return { ...view.marks, ...rulesIn(game, fields), ...own };
}
