// The front page: a card for each game.

/** @import { Game } from "../common/types.js" */
import { request } from "../common/api.js";
import { button, dialog, explain, h } from "../common/dom.js";
import { preview } from "./preview.js";
import { setUp } from "./setup.js";

const base = new URL("../..", import.meta.url).href.slice(0, -1);

/** @param {Game} game */
function card(game) {
  const url = `${base}/api/games/${encodeURIComponent(game.name)}`;
  const choose = async () => {
    try {
      setUp(base, await request("GET", url));
    } catch (problem) {
      dialog(document.body, game.title, h("p", {}, explain(problem)));
    }
  };
  const [fewest, most] = [Math.min(...game.players), Math.max(...game.players)];
  const tags = [
    `${fewest}${most > fewest ? ` to ${most}` : ""} player${most > 1 ? "s" : ""}`,
    game.real_time && "real time",
    game.cooperative && "cooperative",
  ];
  return h(
    "li",
    { class: "game" },
    preview(url),
    h("h2", {}, button(game.title, choose)),
    h("p", {}, game.summary),
    h("p", { class: "tags" }, ...tags.map((tag) => tag && h("span", {}, tag))),
  );
}

async function list() {
  try {
    /** @type {{games: Game[]}} */
    const { games } = await request("GET", `${base}/api/games`);
    if (!games.length) return h("p", { class: "card" }, "This server has no games installed.");
    return h("ul", { class: "games" }, ...games.map(card));
  } catch (problem) {
    return h("p", { class: "card", role: "alert" }, explain(problem));
  }
}

document.getElementById("games")?.append(await list());
