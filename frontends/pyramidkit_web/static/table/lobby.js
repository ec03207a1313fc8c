// Seats that are open or lost: sitting down, inviting, and calling in a bot.

/** @import { Seat, State } from "../common/types.js" */
/** @import { Table } from "./table.js" */
import { fill, form, h } from "../common/dom.js";
import { nameField } from "../common/name.js";
import { invitation } from "./invite.js";
import { isInCharge, lostSeats, offer, remedies, waysBack } from "./seats.js";
import { lacking } from "./words.js";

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
    const kept = state.seats.map(({ kind, kept_for }) => kept_for && [kind, kept_for]);
    fill(this.#joining, [watching, open, kept], () => {
      if (seated) return [];
      const first = open ? this.#sitDown() : h("p", {}, "This table is full, so you are watching.");
      return [first, ...waysBack(this.#table, state)];
    });
    const inCharge = state.serious ? state.maker : isInCharge(this.#table, state);
    const inviting = open && (seated || state.maker);
    fill(this.#inviting, [inviting, state.link, inCharge], () =>
      inviting
        ? [
            h("h3", {}, "Invite the others"),
            invitation(this.#table.base, state.link),
            inCharge &&
              offer("Give a seat to a bot", () =>
                this.#table.ask("POST", "seats", { bot: "default" }),
              ),
          ]
        : [],
    );
    const lost = lostSeats(this.#table, state);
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
  #replace(lost) {
    const words =
      lost.kind === "bot"
        ? ["A bot plays for ", h("bdi", {}, lost.kept_for)]
        : [h("bdi", {}, lost.name), " is not connected"];
    return h("details", {}, h("summary", {}, ...words), remedies(this.#table, lost));
  }
}
