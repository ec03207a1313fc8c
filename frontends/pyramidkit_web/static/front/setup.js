// The dialog that makes a table: who sits there, and with which options.

/** @import { Rulebook } from "../common/types.js" */
import { request } from "../common/api.js";
import { botOptions } from "../common/bots.js";
import { dialog } from "../common/dialog.js";
import { field, fill, form, h } from "../common/dom.js";
import { noteVisit, privateLink, seatToken } from "../common/keys.js";
import { isFleeting, remember } from "../common/memory.js";
import { nameField } from "../common/name.js";
import { optionFields } from "../common/options.js";
import { howToPlay } from "../common/rules.js";

/**
 * @param {string} base
 * @param {Rulebook} game
 */
export function setUp(base, game) {
  const name = nameField();
  const options = optionFields(game);
  const count = h("select", {}, ...game.players.map((n) => h("option", {}, String(n))));
  const others = Array.from({ length: Math.max(...game.players) - 1 }, () => whoSits(game));
  const seated = () => others.slice(0, Number(count.value) - 1);
  const seats = h("div", { class: "fields" });
  const showSeats = () =>
    fill(seats, count.value, () => seated().map((each, n) => field(`Player ${n + 2}`, each)));
  const about = h("small", { role: "status" });
  count.addEventListener("change", showSeats);
  seats.addEventListener("change", ({ target }) => {
    about.textContent = game.about_bots[/** @type {HTMLSelectElement} */ (target).value] ?? "";
  });
  showSeats();

  const create = async () => {
    const body = { game: game.name, players: Number(count.value), options: options.read() };
    const made = await request("POST", `${base}/api/tables`, { body });
    const table = `${base}/api/tables/${made.id}`;
    /** @param {object} body */
    const seat = (body) => request("POST", `${table}/seats`, { body, token: made.maker_token });
    remember(table, (await seat({ seat: 0, name: name.read() })).token);
    remember(`maker ${table}`, made.maker_token);
    noteVisit(table, 0);
    for (const [n, { value }] of seated().entries()) {
      if (value) await seat({ seat: n + 1, bot: value });
    }
    const link = `${base}/t/${made.id}`;
    location.assign(isFleeting(table) ? privateLink(link, seatToken(table)) : link);
  };

  dialog(
    document.body,
    game.title,
    howToPlay(document.body, game),
    form(
      {},
      create,
      h("div", { class: "fields" }, name.label, field("Players", count)),
      seats,
      about,
      options.fields.length > 0 && h("details", {}, h("summary", {}, "Options"), ...options.fields),
      h("button", { class: "primary" }, "Create the table"),
    ),
  );
}

/** @param {Rulebook} game */
function whoSits(game) {
  return h("select", {}, h("option", { value: "" }, "A friend"), ...botOptions(game));
}
