// What the device remembers between visits. Every tab shares it, so nothing is read ahead of need.

// Several copies of the site may share an origin.
const PREFIX = `battleodds ${new URL(".", location.href).pathname} `;

/** What the browser has refused to keep. It lasts as long as the page. */
const refused = new Map<string, string>();

export const isForgetful = () => refused.size > 0;

export function recall(key: string): string {
  try {
    return refused.get(key) ?? localStorage.getItem(PREFIX + key) ?? "";
  } catch {
    return "";
  }
}

export function remember(key: string, text: string): void {
  try {
    if (text) localStorage.setItem(PREFIX + key, text);
    else localStorage.removeItem(PREFIX + key);
    refused.delete(key);
  } catch {
    refused.set(key, text);
  }
}
