// The bots that a form offers for a seat.

/** @import { Rulebook } from "./types.js" */
import { capitalized, h } from "./dom.js";

/** @type {Record<string, string>} */
const NAMES = { default: "A bot", mcts: "Rules-only bot" };
// Nobody wants a weaker partner, so these would only lengthen the list.
const OPPONENTS = ["easy", "normal", "hard", "mcts"];

/** @param {Rulebook} game */
export function botOptions({ bots, cooperative, about_bots }) {
  return [...new Set(["default", ...bots])]
    .filter((bot) => !(cooperative && OPPONENTS.includes(bot)))
    .map((value) =>
      h("option", { value, title: about_bots[value] }, NAMES[value] ?? `${capitalized(value)} bot`),
    );
}
