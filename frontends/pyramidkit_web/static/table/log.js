// What has happened, in words. Screen readers announce each new line.

/** @import { Step } from "../common/types.js" */
import { h } from "../common/dom.js";

export class Log {
  #lines = h("ol");
  #scroller = h("div", { role: "log", tabindex: 0, "aria-label": "Events" }, this.#lines);
  element = h("div", { class: "card log" }, h("h3", {}, "Events"), this.#scroller);
  #shown = 0;

  /**
   * @param {Step[]} history
   * @param {boolean} afresh for another match or seat, whose past is not read aloud
   */
  show(history, afresh) {
    if (afresh) {
      this.#lines.replaceChildren();
      this.#shown = 0;
    }
    if (history.length === this.#shown) return;
    const scroller = this.#scroller;
    const following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 30;
    scroller.setAttribute("aria-live", afresh ? "off" : "polite");
    for (const { events } of history.slice(this.#shown)) {
      this.#lines.append(...events.map((event) => h("li", { class: kind(event) }, event.text)));
    }
    this.#shown = history.length;
    if (following) scroller.scrollTop = scroller.scrollHeight;
  }
}

/** @param {{code: string}} event */
function kind({ code }) {
  return ["acted", "acted-in-secret", "acted-unseen"].includes(code) ? "action" : "event";
}

/**
 * Whether a step is somebody's action, rather than a roll or a deadline.
 * @param {Step} step
 */
export function isMove({ events }) {
  return events.some((event) => kind(event) === "action");
}

/**
 * The last move and what followed from it, in words for each step.
 * @param {Step[]} history
 * @param {boolean} inTurns whether a seat's actions in a row make one move
 */
export function lastMove(history, inTurns) {
  const recent = history.slice(-6);
  let from = Math.max(recent.findLastIndex(isMove), 0);
  while (
    inTurns &&
    from &&
    isMove(recent[from - 1]) &&
    recent[from - 1].seat === recent[from].seat
  ) {
    from--;
  }
  return recent
    .slice(from)
    .map(({ events }) => events.map(({ text }) => text).join(" · "))
    .filter(Boolean);
}
