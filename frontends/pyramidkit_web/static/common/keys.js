// The tokens by which this device holds its seats. `url` is always a table's address in the API.
import { Problem, request } from "./api.js";
import { recall, recallKeys, remember } from "./memory.js";

const changes = new EventTarget();

/** @param {string} url */
export function seatToken(url) {
  return recall(url);
}

/**
 * A maker who has left the seat still has the maker's token.
 * @param {string} url
 */
export function tokenFor(url) {
  return recall(url) ?? recall(`maker ${url}`);
}

/**
 * Calls `listener` when a token may have changed, in this tab or another.
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function watchTokens(listener, signal) {
  changes.addEventListener("change", listener, { signal });
  addEventListener("storage", listener, { signal });
}

/**
 * @param {string} url
 * @param {string | null} token
 */
function keep(url, token) {
  remember(url, token);
  remember(`spare ${url}`, null);
  changes.dispatchEvent(new Event("change"));
}

/**
 * A token that the server has refused is kept as a spare, to show whose the seat was.
 * @param {string} url
 * @param {string} token
 */
export function setAside(url, token) {
  if (recall(`maker ${url}`) === token) remember(`maker ${url}`, null);
  if (recall(url) !== token) return;
  remember(url, null);
  remember(`spare ${url}`, token);
}

/**
 * The token is chosen here, so that asking again gives the same seat.
 * @param {string} url
 * @param {{name?: string, seat?: number}} wish
 */
export async function takeSeat(url, wish) {
  if (recall(url)) return; // another tab has sat down
  const token = recall(`spare ${url}`) ?? freshToken();
  remember(`spare ${url}`, token);
  const body = { ...wish, token };
  keep(url, (await request("POST", `${url}/seats`, { body, token: tokenFor(url) })).token);
}

/**
 * The server may have given a seat, though its answer was lost.
 * @param {string} url
 */
export async function trySpare(url) {
  const spare = recall(`spare ${url}`);
  if (spare && !recall(url) && (await holds(url, spare))) keep(url, spare);
}

/**
 * The link that opens a seat anywhere. A browser sends no server what follows the `#`.
 * @param {string} link
 * @param {string | null} token
 */
export function privateLink(link, token) {
  return `${link}#seat=${token}`;
}

/** @param {string} link */
export function tokenIn(link) {
  return link.trim().match(/#seat=([\w-]+)$/)?.[1];
}

/**
 * Takes the seat of a private link, unless this device has a good one at that table.
 * @param {string} url
 * @param {string} token
 */
export async function moveIn(url, token) {
  const own = recall(url);
  if (!own || (await holds(url, own)) === false) keep(url, token);
}

/**
 * Whether a token has a seat; null if the server does not say.
 * @param {string} url
 * @param {string} token
 */
export function holds(url, token) {
  return request("GET", url, { token }).then(
    (state) => state.seat !== null,
    (problem) => (problem instanceof Problem && problem.status === 401 ? false : null),
  );
}

/**
 * @param {string} url
 * @param {number} seat
 */
export function noteVisit(url, seat) {
  remember(`visit ${url}`, `${Date.now()} ${seat}`);
}

/**
 * When this device last sat at a table, and where.
 * @param {string} url
 */
export function lastVisit(url) {
  const [time = 0, seat = -1] = recall(`visit ${url}`)?.split(" ").map(Number) ?? [];
  return { time, seat };
}

/**
 * The tables of a server at which this device has sat, the latest first.
 * @param {string} base
 */
export function knownTables(base) {
  const urls = recallKeys().map((key) => key.replace(/^(visit|maker) /, ""));
  return [...new Set(urls.filter((url) => url.startsWith(`${base}/api/tables/`)))].sort(
    (one, other) => lastVisit(other).time - lastVisit(one).time,
  );
}

function freshToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
