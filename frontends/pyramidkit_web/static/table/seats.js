// Seats that have lost their player, and players who have lost their seat.

/** @import { Seat, State } from "../common/types.js" */
/** @import { Table } from "./table.js" */
import { field, form, h } from "../common/dom.js";
import { holds, lastVisit, moveIn, privateLink, seatToken, tokenIn } from "../common/keys.js";
import { copyable } from "./invite.js";
import { isAway, isOut } from "./words.js";

/**
 * Whether this device is the maker's, or a guest's who may stand in for a maker who is gone.
 * @param {Table} table
 * @param {State} state
 */
export function isInCharge(table, { maker, seat, seats }) {
  const makerIsHere = seats.some((each) => each.maker && each.connected);
  return maker || (seat !== null && !makerIsHere && seatToken(table.url) !== null);
}

/**
 * The seats that this device could give to someone else.
 * @param {Table} table
 * @param {State} state
 */
export function lostSeats(table, state) {
  if (state.serious || !isInCharge(table, state)) return [];
  return state.seats.filter(
    (each) =>
      !isOut(state, each.seat) && (each.kind === "bot" ? each.kept_for : isAway(state, each)),
  );
}

/**
 * @param {Table} table
 * @param {Seat} lost
 * @param {() => void} [done]
 */
export function remedies(table, { seat, kind }, done) {
  const open = () => table.ask("DELETE", `seats/${seat}`);
  const toBot = () => open().then(() => table.ask("POST", "seats", { bot: "default", seat }));
  return h(
    "div",
    { class: "buttons" },
    kind !== "bot" && offer("Give the seat to a bot", () => toBot().then(done)),
    offer("Open it for another device", () => open().then(done)),
  );
}

/**
 * For a spectator: the seats that they may have had.
 * @param {Table} table
 * @param {State} state
 */
export function waysBack(table, state) {
  const own = state.seats[lastVisit(table.url).seat];
  const kept = state.seats.filter(({ kind, kept_for }) => kind === "open" && kept_for);
  const link = h("input", { required: true, autocomplete: "off" });
  const useLink = async () => {
    const token = tokenIn(link.value);
    if (!token) throw new Error("That is not a private link, which has #seat= in it.");
    if ((await holds(table.url, token)) === false) throw new Error("That link has no seat here.");
    await moveIn(table.url, token);
  };
  return [
    own?.kind === "bot" &&
      own.kept_for &&
      !state.serious &&
      offer("Take my seat back from the bot", () => table.sit(undefined, own.seat)),
    ...kept.map(({ seat, kept_for }) =>
      offer(`I am ${kept_for}`, () => table.sit(kept_for ?? undefined, seat)),
    ),
    h(
      "details",
      {},
      h("summary", {}, "I have a seat on another device"),
      h("p", {}, "There, open More, and then “Move my seat”."),
      form({ class: "inline" }, useLink, field("Private link", link), h("button", {}, "Use it")),
    ),
  ];
}

/**
 * For the menu. A site's user has no token, and needs none.
 * @param {Table} table
 * @param {State} state
 */
export function movingSeat(table, state) {
  const token = state.seat !== null && seatToken(table.url);
  return (
    token &&
    h(
      "details",
      {},
      h("summary", {}, "Move my seat"),
      h("p", {}, "Open this on your other device. Whoever has it can play as you."),
      h("div", { class: "invitation" }, copyable(privateLink(state.link, token), "Private link")),
    )
  );
}

/**
 * @param {string} label
 * @param {() => Promise<unknown>} action
 */
export function offer(label, action) {
  return form({}, action, h("button", {}, label));
}
