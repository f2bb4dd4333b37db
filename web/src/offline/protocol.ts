// What the page and the service worker say to each other.

/** The page sends the address of its own script, and a port for this. */
export interface Report {
  /** Every file is on the device and matches its hash, after any repair. */
  isWhole: boolean;
  /** The page is of the release that is saved. */
  isCurrent: boolean;
}

/** An open page holds a lock of this name followed by the address of its script. */
export const IN_USE = "battleodds uses ";

/** A service worker tells every page how its saving goes, even one that is yet to be installed. */
export const newsOf = (scope: string) => new BroadcastChannel(`battleodds saving ${scope}`);

/** The share that has come of the files being fetched, or null once none is; or that room is short. */
export type News = { saving: number | null } | { isFull: true };
