// A game's form is a flat set of text fields. An empty field and a missing one are the same.

export type Fields = Readonly<Record<string, string>>;
export type Change = (changes: Fields) => void;
export type Accepts = (value: string) => boolean;

export interface Game {
  title: string;
  /** The battle that a first visit shows. */
  sample: Fields;
  /** For a field that the form has, whether a value makes sense in it. */
  accepts(key: string): Accepts | undefined;
  /** Fields that are remembered on this device, but never put in a link. */
  onDevice?: string[];
  /** Brings the fields that depend on others into line, after any change to the form. */
  settle?(before: Fields, after: Fields): Fields;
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
