// The time that each person has left. It runs from the server's word, as devices' clocks differ.

/** @import { State } from "../common/types.js" */
import { h } from "../common/dom.js";
import { hasEnded, inFigures, isOut } from "./words.js";

const TICK_MS = 250;
const SHORT_SECONDS = 10;

export class Clocks {
  /** For a limit of the game's own. */
  element = h("b", { class: "limit", role: "timer", "aria-label": "Time left", hidden: true });
  #list;
  /** @type {State | null} */
  #state = null;
  #heard = 0;
  #timer = 0;

  /** @param {HTMLElement} list the players' cards, in which those with a clock have a timer */
  constructor(list) {
    this.#list = list;
  }

  /** @param {State} state */
  show(state) {
    if (state !== this.#state) [this.#state, this.#heard] = [state, Date.now()];
    this.stop();
    const passed = (Date.now() - this.#heard) / 1000;
    const now = (state.now ?? 0) + passed;
    this.element.hidden = state.due_in === null;
    this.element.textContent = inFigures((state.due_in ?? 0) - passed);
    for (const { seat, deadline, seconds_left } of state.seats) {
      const face = this.#list.children[seat]?.querySelector('[role="timer"]');
      const left = deadline === null ? (seconds_left ?? 0) : deadline - now;
      face?.replaceChildren(inFigures(left));
      face?.classList.toggle("short", deadline !== null && left <= SHORT_SECONDS);
    }
    if (state.due_in !== null || state.seats.some(({ deadline }) => deadline !== null)) {
      this.#timer = setTimeout(() => this.show(state), TICK_MS);
    }
  }

  stop() {
    clearTimeout(this.#timer);
  }
}

/**
 * @param {State} state
 * @param {number} seat
 */
export function hasClock(state, seat) {
  return state.seats[seat].seconds_left !== null && !hasEnded(state) && !isOut(state, seat);
}
