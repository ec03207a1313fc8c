// What the table waits on, other than a move: an answer about taking one back, or a lost player.

/** @import { Seat, State } from "../common/types.js" */
/** @import { Notices } from "./notices.js" */
/** @import { Table } from "./table.js" */
import { dialog } from "../common/dialog.js";
import { button, fill, h } from "../common/dom.js";
import { chime } from "./chime.js";
import { lostSeats, remedies } from "./seats.js";
import { isYourTurn } from "./words.js";

export class Question {
  element = h("div", { class: "question", "aria-live": "polite" });
  #table;
  #notices;

  /**
   * @param {Table} table
   * @param {Notices} notices
   */
  constructor(table, notices) {
    this.#table = table;
    this.#notices = notices;
  }

  /**
   * @param {State} state
   * @param {State | null} before
   */
  show(state, before) {
    const asked = state.take_back?.declined ? null : state.take_back;
    const lost = lostSeats(this.#table, state).find(
      ({ seat, kind }) => kind === "human" && state.active_seats.includes(seat),
    );
    const awaited = isYourTurn(state) ? undefined : lost;
    fill(this.element, [asked, state.seat, awaited?.seat, awaited?.name], () => {
      const parts = asked ? this.#takeBack(state, asked) : awaited && this.#goOn(awaited);
      return [parts && h("p", {}, ...parts)];
    });
    if (!before) return;
    if (state.taken_back?.length > before.taken_back?.length) {
      this.#notices.say("A move was taken back.");
    } else if (state.take_back?.declined && !before.take_back?.declined) {
      this.#notices.say("The move stands.");
    } else if (asked && !before.take_back && asked.seat !== state.seat) {
      this.#notices.clear();
      if (state.seat !== null) chime();
    }
  }

  /**
   * @param {State} state
   * @param {{seat: number, waiting_for: number[]}} asked
   */
  #takeBack({ seat, seats }, asked) {
    /**
     * @param {string} label
     * @param {boolean} agree
     */
    const answer = (label, agree) =>
      button(label, () =>
        this.#table
          .ask("POST", "take-back/answer", { agree })
          .catch((problem) => this.#notices.refusal(problem)),
      );
    if (asked.seat === seat)
      return ["You asked to take your move back.", answer("Withdraw", false)];
    const words = h("span", {}, h("bdi", {}, seats[asked.seat].name), " asks to take a move back.");
    const mine = asked.waiting_for.includes(seat ?? -1);
    return mine ? [words, answer("Agree", true), answer("Decline", false)] : [words];
  }

  /** @param {Seat} lost */
  #goOn(lost) {
    const choose = () => {
      const shown = dialog(
        this.element.closest(".table") ?? this.element,
        `Go on without ${lost.name}`,
        h("p", {}, "They can have their seat back when they return."),
        remedies(this.#table, lost, () => shown.close()),
      );
    };
    return [
      h("span", {}, h("bdi", {}, lost.name), " is away."),
      button("Go on without them", choose),
    ];
  }
}
