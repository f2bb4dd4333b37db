export const number = (count: number) => count.toLocaleString("en");

export const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

const LIST = new Intl.ListFormat("en-GB");

/** "a, b and c". */
export const listed = (items: string[]) => LIST.format(items);
