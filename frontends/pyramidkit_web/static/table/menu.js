// What is seldom needed: the link, a hint, a typed move, the record, and ways out of a match.

/** @import { State } from "../common/types.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Table } from "./table.js" */
import { dialog } from "../common/dialog.js";
import { button, field, form, h } from "../common/dom.js";
import { isMuted, mute } from "./chime.js";
import { invitation } from "./invite.js";
import { isMove } from "./log.js";
import { wasTakenBack } from "./missed.js";
import { showEarlierMatch } from "./review.js";
import { movingSeat } from "./seats.js";
import { hasEnded, isOut, isRunning } from "./words.js";

/**
 * @param {Element} parent
 * @param {Table} table
 * @param {State} state
 * @param {Hand} hand
 */
export function showMenu(parent, table, state, hand) {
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
  const playOn = state.scene.others_play_on;
  const warning = `You lose this match, and ${playOn ? "the others play on" : "it ends for everyone"}.`;
  const record = { href: table.recordLink, download: `${state.game}.json`, target: "_blank" };
  const sound = h("input", { type: "checkbox", checked: !isMuted() });
  sound.addEventListener("change", () => mute(!sound.checked));
  const earlier = Array.from({ length: state.match - 1 }, (_, n) => n + 1)
    .filter((match) => !wasTakenBack(state, match))
    .map((match, n) =>
      button(`Match ${n + 1}`, () => showEarlierMatch(parent, table, match, n + 1)),
    );
  const friendly = acting && !state.real_time && !state.serious;
  const moved = table.history.some((step) => isMove(step) && step.seat === state.seat);
  const takeBack = () => table.ask("POST", "take-back", { match: state.match });

  const menu = dialog(
    parent,
    "This table",
    acting &&
      entry(() => hand.send(move.value), field("Type a move", move), h("button", {}, "Play")),
    friendly && entry(() => hand.hint(), h("button", {}, "Give me a hint")),
    friendly && moved && state.link && entry(takeBack, h("button", {}, "Take my move back")),
    field("A sound and a buzz for my turn", sound),
    state.link &&
      h("details", {}, h("summary", {}, "Invite someone"), invitation(table.base, state.link)),
    state.link && movingSeat(table, state),
    earlier.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, "Earlier matches"),
        h("div", { class: "buttons" }, ...earlier),
      ),
    state.status === "over" &&
      record.href &&
      h("p", {}, h("a", record, "Download the record of this match")),
    playing &&
      underWay &&
      grave("Resign", warning, () =>
        table.ask("POST", "resignation", { play_on: playOn, match: state.match }),
      ),
    state.maker &&
      !state.serious &&
      !hasEnded(state) &&
      grave("Abandon the match", "It ends with no result.", () => table.ask("POST", "abandonment")),
    seated &&
      state.link &&
      !(state.serious && underWay) &&
      grave("Leave my seat", "Anyone with the link can then take it.", () =>
        table.ask("DELETE", `seats/${state.seat}`),
      ),
  );
}
