// What the table says about a state.

/** @import { Choice, State } from "../common/types.js" */

/** @param {State} state */
export function hasEnded(state) {
  return state.status === "over" || state.status === "abandoned";
}

/**
 * Whether a seat, by default this device's, only looks on while the others finish the match.
 * @param {State} state
 */
export function isOut(state, seat = state.seat) {
  return !hasEnded(state) && seat !== null && Boolean(state.view.out?.includes(seat));
}

/**
 * How many players the table lacks.
 * @param {State} state
 */
export function lacking(state) {
  return state.seats.filter(({ kind, seat }) => kind === "open" && !isOut(state, seat)).length;
}

/**
 * An action in the game's words, or else in its notation.
 * @param {Choice} choice
 */
export function inWords({ words, text }) {
  return words || text;
}

/**
 * Whether a real-time match stands still until everyone is ready.
 * @param {State} state
 */
export function awaitsReady(state) {
  const unstarted = state.status === "playing" && state.view.table.timing?.started === false;
  return state.status === "paused" || (state.real_time && unstarted);
}

/** @param {State} state */
export function isRunning(state) {
  return state.status === "playing" && !awaitsReady(state);
}

/**
 * The headline, a second line, and the mood in which to show them.
 * @param {State} state
 * @returns {[mood: string, headline: string, detail: string]}
 */
export function status(state) {
  const { scene, seat, outcome } = state;
  const open = lacking(state);
  if (state.status === "abandoned") return ["calm", "Abandoned", "This match has no result."];
  if (outcome) {
    const result = seat === null ? "over" : outcome.results[seat];
    const together = outcome.results.length > 1 && new Set(outcome.results).size === 1;
    const you = together ? "You all" : "You";
    const headlines = { win: `${you} win!`, loss: `${you} lose`, draw: "A draw" };
    const headline = headlines[/** @type {"win"} */ (result)] ?? "The match is over";
    return [result, headline, together ? outcome.text : scene.status];
  }
  if (open) return ["calm", `Waiting for ${open} more player${open > 1 ? "s" : ""}`, ""];
  if (isOut(state)) return ["calm", "You are out", scene.status];
  if (state.status === "paused")
    return ["paused", "Paused", scene.status.replace(/^Paused\W+/, "")];
  if (awaitsReady(state)) return ["calm", "Get ready", scene.status];
  const active = seat !== null && state.active_seats.includes(seat);
  if (state.view.asked)
    return active ? ["go", "Your turn to choose", ""] : ["calm", scene.status, ""];
  if (state.real_time) return ["go", "Go!", scene.status];
  if (active) return ["go", "Your turn", ""];
  return ["calm", scene.status, ""];
}

/**
 * The seats that have changed hands in this match, each in a sentence.
 * @param {State} state
 */
export function seatChanges({ seat_changes, match }) {
  return seat_changes
    .filter((change) => change.match === match)
    .map(({ what, name, seat }) => {
      if (what === "removed") return `The table’s maker took seat ${seat + 1} from ${name}.`;
      return `${name} ${what === "left" ? "gave up" : "took over"} seat ${seat + 1}.`;
    });
}

/**
 * The matches won so far.
 * @param {State} state
 * @param {boolean} cooperative
 */
export function tally({ finished, seats }, cooperative) {
  if (!finished) return "";
  if (cooperative)
    return `Won ${Math.max(...seats.map(({ wins }) => wins))} of ${finished} together`;
  const matches = `${finished} match${finished > 1 ? "es" : ""}`;
  const wins = seats.map(({ name, wins }) => `${name} ${wins}`).join(", ");
  return `Wins after ${matches}: ${wins}`;
}

/**
 * Why there is no table to show, from the reason for which its socket closed.
 * @param {string} reason
 * @returns {[headline: string, detail: string]}
 */
export function trouble(reason) {
  const again = "This page keeps trying.";
  switch (reason) {
    case "unknown-table":
      return ["There is no such table", "Check that the link is whole, or ask for a new one."];
    case "origin-refused":
      return ["This site may not show the table", "Its server must allow this page’s origin."];
    case "no-spectators":
      return [
        "This table is not open to spectators",
        "If you have a seat here, log in or use the device on which you took it.",
      ];
    case "not-allowed":
      return ["This site does not let you in", "Log in, and open the link again."];
    case "seat-changed":
      return ["Connecting…", ""];
    case "game-missing":
      return ["This game is no longer installed", "The table is kept until it is back."];
    case "too-fast":
    case "too-many-sockets":
      return ["The server is too busy", again];
    case "site-error":
    case "store-failed":
    case "plugin-error":
    case "unreadable-table":
      return ["The server cannot open this table", again];
    default:
      return ["The server cannot be reached", `Nothing is lost. ${again}`];
  }
}
