/** Never rounds to 0% or 100%. Where nothing is `certain`, even 0 and 1 are only roundings. */
export function percent(chance: number, certain = true): string {
  if (certain && (chance === 0 || chance === 1)) return `${100 * chance}%`;
  if (chance < 0.0001) return "<0.01%";
  if (chance > 0.9999) return ">99.99%";
  return `${(100 * chance).toFixed(2)}%`;
}

export const roundPercent = (chance: number) => `${Number((100 * chance).toPrecision(12))}%`;

export function number(value: number, places = 0): string {
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  return value.toLocaleString("en", digits).replace("-", "−");
}

export const signed = (value: number, places = 1) =>
  `${value > 0 ? "+" : ""}${number(value, places)}`;

export const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

const LIST = new Intl.ListFormat("en-GB");

/** "a, b and c". */
export const listed = (items: string[]) => LIST.format(items);
