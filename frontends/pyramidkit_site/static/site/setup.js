// The dialog that sets up a match: who plays, and with which options.

/** @import { Rulebook } from "../common/types.js" */
import { botOptions } from "../common/bots.js";
import { dialog } from "../common/dialog.js";
import { field, fill, form, h } from "../common/dom.js";
import { optionFields } from "../common/options.js";

/**
 * @param {Rulebook} game
 * @param {(setup: object) => Promise<unknown>} start
 */
export function setUp(game, start) {
  const options = optionFields(game);
  const usual = game.players.find((n) => n > 1);
  const counts = game.players.map((n) => h("option", { selected: n === usual }, String(n)));
  const count = h("select", {}, ...counts);
  const all = Array.from({ length: Math.max(...game.players) }, (_, n) => seat(game, n));
  const seated = () => all.slice(0, Number(count.value));
  const seats = h("div", { class: "seats" });
  const show = () => fill(seats, count.value, () => seated().map(({ element }) => element));
  count.addEventListener("change", show);
  show();
  const go = h("button", { class: "primary" }, "Start");
  const submit = async () => {
    const setup = { seats: seated().map(({ read }) => read()), options: options.read() };
    go.textContent = "Starting…"; // the game may still be loading
    await start(setup).finally(() => go.replaceChildren("Start"));
    shown.close();
  };
  const shown = dialog(
    document.body,
    game.title,
    form(
      {},
      submit,
      field("Players", count),
      seats,
      options.fields.length > 0 && h("details", {}, h("summary", {}, "Options"), ...options.fields),
      go,
    ),
  );
  return shown;
}

/**
 * @param {Rulebook} game
 * @param {number} number
 */
function seat(game, number) {
  const title = `Player ${number + 1}`;
  const who = h(
    "select",
    { "aria-label": title },
    // In real time, people cannot take turns at one screen.
    !(game.real_time && number) && h("option", { value: "" }, "A person"),
    ...botOptions(game),
  );
  who.value = number ? "default" : "";
  const label = `Name of player ${number + 1}`;
  const name = h("input", { maxlength: 24, placeholder: title, "aria-label": label });
  const [naming, about] = [field("Name", name), h("small")];
  const element = h("div", { class: "fields" }, field(title, who), naming);
  const show = () => {
    about.textContent = game.about_bots[who.value] ?? "";
    element.lastChild?.replaceWith(who.value ? about : naming);
  };
  who.addEventListener("change", show);
  show();
  const read = () => (who.value ? { bot: who.value } : { bot: null, name: name.value.trim() });
  return { element, read };
}
