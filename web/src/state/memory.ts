// What the device remembers between visits. A browser may refuse, and then the page does without.

// Several copies of the site may share an origin.
const PREFIX = `battleodds ${new URL(".", location.href).pathname} `;

export function recall(key: string): string {
  try {
    return localStorage.getItem(PREFIX + key) ?? "";
  } catch {
    return "";
  }
}

export function remember(key: string, text: string): void {
  try {
    localStorage.setItem(PREFIX + key, text);
  } catch {
    // The address still holds the battle.
  }
}
