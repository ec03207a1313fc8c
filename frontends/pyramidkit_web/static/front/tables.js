// The tables at which this device has a seat, with those that wait for it first.

/** @import { State } from "../common/types.js" */
import { request } from "../common/api.js";
import { h } from "../common/dom.js";
import { knownTables, tokenFor } from "../common/keys.js";
import { hasEnded, isYourTurn, status } from "../table/words.js";

const MOST_ASKED = 30;
const IN_VIEW = 4;

/** @param {string} base */
export async function myTables(base) {
  const found = await Promise.all(knownTables(base).slice(0, MOST_ASKED).map(look));
  const tables = found.flat().sort((one, other) => urgency(other.state) - urgency(one.state));
  if (!tables.length) return [];
  const rows = tables.map(({ id, state }) => row(`${base}/t/${id}`, state));
  const shown = Math.max(IN_VIEW, tables.filter(({ state }) => isYourTurn(state)).length);
  const more = rows.splice(shown);
  return [
    h(
      "section",
      { class: "card mine", "aria-label": "Your tables" },
      h("h2", {}, "Your tables"),
      h("ul", {}, ...rows),
      more.length > 0 &&
        h("details", {}, h("summary", {}, `${more.length} more`), h("ul", {}, ...more)),
    ),
  ];
}

/**
 * A table that is gone, or cannot be seen just now, is left out.
 * @param {string} url
 * @returns {Promise<{id: string, state: State}[]>}
 */
async function look(url) {
  /** @param {string | null} token */
  const ask = (token) => request("GET", `${url}?include=controls&scene_format=2`, { token });
  const state = await ask(tokenFor(url))
    .catch((problem) => (problem.status === 401 ? ask(null) : null))
    .catch(() => null);
  const isMine = state && (state.seat !== null || state.maker || !hasEnded(state));
  return isMine ? [{ id: url.slice(url.lastIndexOf("/") + 1), state }] : [];
}

/** @param {State} state */
function urgency(state) {
  return isYourTurn(state) ? 2 : hasEnded(state) || state.seat === null ? 0 : 1;
}

/**
 * @param {string} href
 * @param {State} state
 */
function row(href, state) {
  const others = state.seats.filter(({ seat, kind }) => seat !== state.seat && kind !== "open");
  const names = others.map(({ name }) => name).join(", ");
  const [mood, headline] = state.seat === null ? ["calm", "You have no seat"] : status(state);
  return h(
    "li",
    {},
    h(
      "a",
      { href },
      h("span", {}, h("b", {}, state.title), names && h("small", {}, "with ", h("bdi", {}, names))),
      h("span", { "data-mood": mood }, headline),
    ),
  );
}
