// What is seldom needed: the link, a hint, a typed move, the record, and ways out of a match.

/** @import { State } from "../common/types.js" */
/** @import { Table } from "./table.js" */
import { dialog, field, form, h } from "../common/dom.js";
import { invitation } from "./invite.js";
import { hasEnded, isRunning } from "./words.js";

/**
 * @param {Element} parent
 * @param {Table} table
 * @param {State} state
 * @param {(text: string) => void} say
 */
export function showMenu(parent, table, state, say) {
  /**
   * @param {() => Promise<unknown>} action
   * @param {(HTMLElement | string)[]} children
   */
  const entry = (action, ...children) =>
    form({ class: "inline" }, () => action().then(() => menu.close()), ...children);
  /**
   * @param {string} label
   * @param {string} warning
   * @param {() => Promise<unknown>} action
   */
  const grave = (label, warning, action) =>
    h(
      "details",
      {},
      h("summary", {}, label),
      entry(
        action,
        h("p", {}, warning),
        h("button", { class: "danger" }, `Yes, ${label.toLowerCase()}`),
      ),
    );
  const seated = state.seat !== null;
  const acting = seated && isRunning(state);
  const move = h("input", { required: true, autocapitalize: "off", autocomplete: "off" });
  move.placeholder = state.scene.choices[0]?.text ?? "";
  const hint = async () => say(`A bot would play ${(await table.ask("GET", "hint")).action}.`);
  const record = { href: `${table.url}/record`, download: `${state.game}.json`, target: "_blank" };

  const menu = dialog(
    parent,
    "This table",
    invitation(table.base, state.link),
    acting &&
      entry(() => table.play(move.value), field("Type a move", move), h("button", {}, "Play")),
    acting && !state.real_time && entry(hint, h("button", {}, "Give me a hint")),
    state.status === "over" && h("p", {}, h("a", record, "Download the record of this match")),
    seated &&
      state.status === "playing" &&
      grave("Resign", "You lose this match.", () => table.ask("POST", "resignation")),
    state.maker &&
      !hasEnded(state) &&
      grave("Abandon the match", "It ends with no result.", () => table.ask("POST", "abandonment")),
    seated &&
      grave("Leave my seat", "Anyone with the link can then take it.", () =>
        table.ask("DELETE", `seats/${state.seat}`),
      ),
  );
}
