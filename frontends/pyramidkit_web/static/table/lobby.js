// Seats that are open or lost: sitting down, inviting, and calling in a bot.

/** @import { Seat, State } from "../common/types.js" */
/** @import { Table } from "./table.js" */
import { fill, form, h } from "../common/dom.js";
import { nameField } from "../common/name.js";
import { invitation } from "./invite.js";
import { isOut, lacking } from "./words.js";

export class Lobby {
  #joining = h("div", { class: "card" });
  #inviting = h("div", { class: "card" });
  element = h("div", { class: "lobby" }, this.#joining, this.#inviting);
  missing = h("div", { class: "card" });
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {State} state */
  show(state) {
    const open = lacking(state) > 0;
    const [watching, seated] = [state.seat === null, state.seat !== null];
    fill(this.#joining, [watching, open], () => {
      if (seated) return [];
      return [open ? this.#sitDown() : h("p", {}, "This table is full, so you are watching.")];
    });
    const inviting = open && (seated || state.maker);
    fill(this.#inviting, [inviting, state.link, state.maker], () =>
      inviting
        ? [
            h("h3", {}, "Invite the others"),
            invitation(this.#table.base, state.link),
            state.maker && this.#offer("Give a seat to a bot", () => this.#callBot()),
          ]
        : [],
    );
    // In real time a seat may play by plain HTTP, so only one that caused a pause counts as lost.
    const lost = state.seats.filter(({ seat, kind, connected, away }) => {
      if (!state.maker || state.serious || isOut(state, seat)) return false;
      return state.real_time ? away : kind === "human" && !connected;
    });
    fill(
      this.missing,
      lost.map(({ seat, name }) => [seat, name]),
      () => lost.map((seat) => this.#replace(seat)),
    );
  }

  #sitDown() {
    const name = nameField();
    return form(
      { class: "inline" },
      () => this.#table.sit(name.read()),
      name.label,
      h("button", { class: "primary" }, "Take a seat"),
    );
  }

  /** @param {Seat} lost */
  #replace({ seat, name }) {
    const open = () => this.#table.ask("DELETE", `seats/${seat}`);
    return h(
      "details",
      {},
      h("summary", {}, h("bdi", {}, name), " is not connected"),
      h(
        "div",
        { class: "buttons" },
        this.#offer("Give the seat to a bot", () => open().then(() => this.#callBot(seat))),
        this.#offer("Open it for another device", open),
      ),
    );
  }

  /** @param {number} [seat] */
  #callBot(seat) {
    return this.#table.ask("POST", "seats", { bot: "default", seat });
  }

  /**
   * @param {string} label
   * @param {() => Promise<unknown>} action
   */
  #offer(label, action) {
    return form({}, action, h("button", {}, label));
  }
}
