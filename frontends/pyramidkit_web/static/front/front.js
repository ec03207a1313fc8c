// The front page: a card for each game, and a way to narrow them down.

/** @import { Game } from "../common/types.js" */
import { request } from "../common/api.js";
import { closeOnBack, dialog } from "../common/dialog.js";
import { button, capitalized, explain, field, h } from "../common/dom.js";
import { preview } from "./preview.js";
import { setUp } from "./setup.js";
import { myTables } from "./tables.js";

const base = new URL("../..", import.meta.url).href.slice(0, -1);
const FEW_GAMES = 6;
let choosing = false;

/** @param {Game} game */
function card(game) {
  const url = `${base}/api/games/${encodeURIComponent(game.name)}`;
  const choose = async () => {
    if (choosing) return;
    choosing = true;
    try {
      setUp(base, await request("GET", url));
    } catch (problem) {
      dialog(document.body, game.title, h("p", {}, explain(problem)));
    }
    choosing = false;
  };
  const most = Math.max(...game.players);
  const tags = [
    `${span(game.players)} player${most > 1 ? "s" : ""}`,
    game.playing_minutes && `${span(game.playing_minutes)} min`,
    ...kinds(game),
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

/** @param {number[]} numbers */
function span(numbers) {
  return [...new Set([Math.min(...numbers), Math.max(...numbers)])].join(" to ");
}

/** @param {Game} game */
function kinds({ kind, real_time, cooperative }) {
  const all = [kind, real_time && "real time", cooperative && "cooperative"];
  return [...new Set(all.flatMap((each) => each || []))];
}

/**
 * @param {Game[]} games
 * @param {HTMLElement[]} cards
 */
function filter(games, cards) {
  /** @param {string[]} values */
  const choice = (values) =>
    h(
      "select",
      {},
      h("option", { value: "" }, "Any"),
      ...[...new Set(values)].map((value) => h("option", { value }, capitalized(value))),
    );
  const counts = games.flatMap((game) => game.players).sort((one, other) => one - other);
  const [players, kind] = [choice(counts.map(String)), choice(games.flatMap(kinds).sort())];
  const found = h("p", { role: "status" });
  const fields = [field("How many are you?", players), field("Kind of game", kind)];
  const element = h("div", { class: "filter", role: "search" }, ...fields, found);
  element.addEventListener("change", () => {
    for (const [n, game] of games.entries()) {
      const seats = !players.value || game.players.includes(Number(players.value));
      cards[n].hidden = !seats || (kind.value !== "" && !kinds(game).includes(kind.value));
    }
    const count = cards.filter((each) => !each.hidden).length;
    found.textContent = count ? `${count} of ${games.length} games` : "No game fits both.";
  });
  return element;
}

async function list() {
  try {
    /** @type {{games: Game[]}} */
    const { games } = await request("GET", `${base}/api/games`);
    if (!games.length) return [h("p", { class: "card" }, "This server has no games installed.")];
    const cards = games.map(card);
    const first = cards.filter((_, n) => games[n].featured);
    const rest = cards.filter((_, n) => !games[n].featured);
    const lists = [
      first.length > 0 && h("ul", { class: "games featured" }, ...first),
      rest.length > FEW_GAMES && filter(games, cards),
      rest.length > 0 && h("ul", { class: "games" }, ...rest),
    ];
    return lists.flatMap((each) => each || []);
  } catch (problem) {
    return [h("p", { class: "card", role: "alert" }, explain(problem))];
  }
}

closeOnBack();
document.getElementById("games")?.append(...(await Promise.all([myTables(base), list()])).flat());
