// A card for each seat. They keep their size, so that the board under them never moves.

/** @import { Player, Scene, Seat, State } from "../common/types.js" */
import { fill, h } from "../common/dom.js";
import { hasClock } from "./clocks.js";
import { isAway, isOut, isRunning } from "./words.js";

/**
 * @param {HTMLElement} list
 * @param {State} state
 * @param {Scene} scene the present one, or the one under review
 * @param {(seat: number) => Element | undefined} sample how a seat's pieces look on the board
 */
export function showPlayers(list, state, scene, sample) {
  const turns = !state.real_time && (isRunning(state) || scene !== state.scene);
  fill(list, [state.seats, state.seat, state.status, scene.players, turns], () =>
    state.seats.map((seat) =>
      card(state, seat, scene.players[seat.seat], turns, sample(seat.seat)),
    ),
  );
}

/**
 * @param {State} state
 * @param {Seat} seat
 * @param {Player} player
 * @param {boolean} turns
 * @param {Element} [sample]
 */
function card(state, seat, player, turns, sample) {
  const active = turns && player.active;
  const away = isAway(state, seat);
  const facts = [
    seat.seat === state.seat && "you",
    seat.kind === "bot" && !/\bbot\b/i.test(seat.name) && "bot",
    away && "away",
    state.status === "paused" && seat.ready && "ready",
    player.result === "win" && player.name === seat.name && "★ won",
    ...player.badges,
  ];
  const detail = facts.filter(Boolean).join(" · ");
  const name = seat.kind === "open" ? "Open seat" : seat.name;
  const timed = hasClock(state, seat.seat);
  const looks = [seat.kind, away && "away", isOut(state, seat.seat) && "out"];
  return h(
    "li",
    { class: looks.filter(Boolean).join(" "), "aria-current": active && "true" },
    h("bdi", { class: "name", title: name }, sample, name),
    player.score !== null && h("b", { class: "score", title: "Score" }, String(player.score)),
    h(
      "small",
      { title: detail },
      timed && h("b", { role: "timer", "aria-label": "Time left" }),
      timed && detail && " · ",
      detail,
    ),
  );
}
