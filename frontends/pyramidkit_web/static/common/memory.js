// What this device remembers: its player's name, and its token for each table.

/** For browsers that refuse storage, where a seat lasts as long as the page. */
const fallback = new Map();

/**
 * @param {string} key
 * @returns {string | null}
 */
export function recall(key) {
  try {
    return localStorage.getItem(`pyramidkit ${key}`) ?? fallback.get(key) ?? null;
  } catch {
    return fallback.get(key) ?? null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value
 */
export function remember(key, value) {
  fallback.delete(key);
  try {
    if (value === null) localStorage.removeItem(`pyramidkit ${key}`);
    else localStorage.setItem(`pyramidkit ${key}`, value);
  } catch {
    fallback.set(key, value);
  }
}

/** The keys of all that outlasts this page. */
export function recallKeys() {
  try {
    return Object.keys(localStorage).flatMap((key) => key.match(/^pyramidkit (.*)/)?.[1] ?? []);
  } catch {
    return [];
  }
}

/**
 * Whether something will be gone with this page.
 * @param {string} key
 */
export function isFleeting(key) {
  return Boolean(fallback.get(key));
}
