// What is seldom needed: the link, a hint, a typed move, the record, and ways out of a match.

/** @import { State } from "../common/types.js" */
/** @import { Table } from "./table.js" */
import { dialog, field, form, h } from "../common/dom.js";
import { invitation } from "./invite.js";
import { hasEnded, isOut, isRunning } from "./words.js";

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
  const playing = seated && !isOut(state);
  const acting = playing && isRunning(state);
  const underWay = ["playing", "paused"].includes(state.status);
  const move = h("input", { required: true, autocapitalize: "off", autocomplete: "off" });
  move.placeholder = state.scene.choices[0]?.text ?? "";
  const hint = async () => {
    const { action } = await table.ask("GET", "hint");
    const choice = table.state?.scene.choices.find(({ text }) => text === action);
    say(choice?.words ? `Hint: ${choice.words}.` : `A bot would play ${action}.`);
  };
  const playOn = state.scene.others_play_on;
  const warning = `You lose this match, and ${playOn ? "the others play on" : "it ends for everyone"}.`;
  const record = { href: `${table.url}/record`, download: `${state.game}.json`, target: "_blank" };

  const menu = dialog(
    parent,
    "This table",
    invitation(table.base, state.link),
    acting &&
      entry(() => table.play(move.value), field("Type a move", move), h("button", {}, "Play")),
    acting && !state.real_time && !state.serious && entry(hint, h("button", {}, "Give me a hint")),
    state.status === "over" && h("p", {}, h("a", record, "Download the record of this match")),
    playing &&
      underWay &&
      grave("Resign", warning, () => table.ask("POST", "resignation", { play_on: playOn })),
    state.maker &&
      !state.serious &&
      !hasEnded(state) &&
      grave("Abandon the match", "It ends with no result.", () => table.ask("POST", "abandonment")),
    seated &&
      !(state.serious && underWay) &&
      grave("Leave my seat", "Anyone with the link can then take it.", () =>
        table.ask("DELETE", `seats/${state.seat}`),
      ),
  );
}
