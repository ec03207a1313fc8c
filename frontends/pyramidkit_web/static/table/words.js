// What the table says about a state.

/** @import { Choice, Seat, State } from "../common/types.js" */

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
 * In real time a seat may play by plain HTTP, so only one that has lost a socket counts.
 * @param {State} state
 * @param {Seat} seat
 */
export function isAway(state, { kind, connected, away }) {
  return state.real_time ? away : kind === "human" && !connected;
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

/** @param {State} state */
export function isYourTurn(state) {
  return isRunning(state) && !state.real_time && state.active_seats.includes(state.seat ?? -1);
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
    const played = seat !== null && scene.players[seat].name === state.seats[seat].name;
    const result = !played ? "over" : outcome.results[seat];
    const alike = new Set(outcome.results).size === 1;
    const you = alike && outcome.results.length > 1 ? "You all" : "You";
    const headlines = { win: `${you} win!`, loss: `${you} lose`, draw: "A draw" };
    const headline = headlines[/** @type {"win"} */ (result)] ?? "The match is over";
    return [result, headline, alike ? outcome.text : scene.status];
  }
  if (open) return ["calm", `Waiting for ${open} more player${open > 1 ? "s" : ""}`, ""];
  if (isOut(state)) return ["calm", "You are out", scene.status];
  if (state.status === "paused")
    return ["paused", "Paused", scene.status.replace(/^Paused\W+/, "")];
  if (awaitsReady(state)) return ["calm", "Get ready", scene.status];
  const active = seat !== null && state.active_seats.includes(seat);
  if (state.view.asked)
    return active ? ["go", "Your turn to choose", ""] : ["calm", scene.status, ""];
  if (state.real_time)
    return active ? ["go", "Go!", scene.status] : ["calm", "In play", watching(state)];
  if (active) return ["go", "Your turn", ""];
  return ["calm", scene.status, ""];
}

/**
 * For whoever may not act in real time: who may, unless that is everyone else.
 * @param {State} state
 */
function watching({ active_seats, seats }) {
  const names = active_seats.map((seat) => seats[seat].name);
  return names.length === 1 ? `Only ${names[0]} may play now.` : "";
}

/**
 * The time that people have for their turns.
 * @param {State} state
 */
export function timeControl({ clock }) {
  const limits = [
    clock?.move_seconds && `${inFigures(clock.move_seconds)} for each turn`,
    clock?.total_seconds && `${inFigures(clock.total_seconds)} for all your turns`,
    clock?.increment_seconds && `${inFigures(clock.increment_seconds)} more after each`,
  ];
  return clock ? `Clock: ${limits.filter(Boolean).join(", ")}.` : "";
}

/** @param {number} seconds */
export function inFigures(seconds) {
  const whole = Math.max(Math.ceil(seconds), 0);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  const parts = [...(hours ? [hours] : []), minutes, whole % 60];
  return parts.map((each, n) => String(each).padStart(n ? 2 : 1, "0")).join(":");
}

/**
 * The seats that have changed hands in this match, each in a sentence.
 * @param {State} state
 */
export function seatChanges({ seat_changes, match }) {
  return seat_changes
    .filter((change) => change.match === match)
    .map(({ what, name, seat, by = "The table’s maker" }) => {
      if (what === "removed") return `${by} took seat ${seat + 1} from ${name}.`;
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
  const wins = seats.map(({ name, wins }) => `${name}: ${wins}`).join(", ");
  return `Wins after ${matches}. ${wins}`;
}

/**
 * Why there is no table to show, from the reason for which its socket closed.
 * @param {string} reason
 * @param {State | null} state
 * @returns {[headline: string, detail: string]}
 */
export function trouble(reason, state) {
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
    case "stalled":
      return ["No connection", state?.real_time ? "The table will pause." : "Nothing is lost."];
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
