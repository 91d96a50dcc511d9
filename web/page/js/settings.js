// What the player prefers. It holds for every tab and every visit.

const KEY = "filotto.settings.1";

/**
 * Something small that was stored, unless it is missing or unreadable.
 * @param {string} key
 * @param {Storage} [storage]
 */
export function recall(key, storage = localStorage) {
  try {
    return JSON.parse(storage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

export const settings = {
  theme: "auto",
  notation: "filotto",
  numbers: false,
  /** Whether a finger's tap only aims: "always", "never", or "auto" where the points lie close. */
  confirm: "auto",
  analyses: false,
  lines: 3,
  mode: "play",
};
Object.assign(settings, recall(KEY));
document.documentElement.dataset.theme = settings.theme;

/** @param {Partial<typeof settings>} changes */
export function prefer(changes) {
  Object.assign(settings, changes);
  document.documentElement.dataset.theme = settings.theme;
  localStorage.setItem(KEY, JSON.stringify({ ...recall(KEY), ...changes }));
}
