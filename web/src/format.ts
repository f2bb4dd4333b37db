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

export const signed = (value: number) => `${value > 0 ? "+" : ""}${number(value, 1)}`;

export const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

const FIELD_NAMES: Record<string, string> = {
  stop_until: "the attack limit",
  retreat_at: "the retreat",
  best_retreat: "the best retreat",
  territory_value: "the worth of a capture",
  landed_units: "the number of units that land",
};

/** The library's message, with its names for arguments put as the form has them. */
export const refusalInWords = ({ message }: { message: string }) =>
  sentence(message.replace(/\b[a-z]+_[a-z]+\b/g, (name) => FIELD_NAMES[name] ?? name));
