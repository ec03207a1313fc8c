// The time that each person has left. It runs from the server's word, as devices' clocks differ.

/** @import { State } from "../common/types.js" */
import { hasEnded, isOut } from "./words.js";

const TICK_MS = 250;
const SHORT_SECONDS = 10;

export class Clocks {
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
    const now = (state.now ?? 0) + (Date.now() - this.#heard) / 1000;
    for (const { seat, deadline, seconds_left } of state.seats) {
      const face = this.#list.children[seat]?.querySelector('[role="timer"]');
      const left = deadline === null ? (seconds_left ?? 0) : deadline - now;
      face?.replaceChildren(inFigures(left));
      face?.classList.toggle("short", deadline !== null && left <= SHORT_SECONDS);
    }
    if (state.seats.some(({ deadline }) => deadline !== null)) {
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

/** @param {number} seconds */
function inFigures(seconds) {
  const whole = Math.max(Math.ceil(seconds), 0);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  const parts = [...(hours ? [hours] : []), minutes, whole % 60];
  return parts.map((each, n) => String(each).padStart(n ? 2 : 1, "0")).join(":");
}
