// Puts the parts of the table together, and keeps them in step with the server.

/** @import { State } from "../common/types.js" */
/** @import { Table, Watcher } from "./table.js" */
import { button, fill, focused, h } from "../common/dom.js";
import { isFleeting } from "../common/memory.js";
import { changedOptions } from "../common/options.js";
import { howToPlay, showRules } from "../common/rules.js";
import { Awake } from "./awake.js";
import { Caption } from "./caption.js";
import { chime } from "./chime.js";
import { Clocks } from "./clocks.js";
import { Ending } from "./ending.js";
import { Hand } from "./hand.js";
import { Lobby } from "./lobby.js";
import { isMove, Log, lastMove } from "./log.js";
import { showMenu } from "./menu.js";
import { missedEndings, stepsKept } from "./missed.js";
import { Notices } from "./notices.js";
import { showPlayers } from "./players.js";
import { Question } from "./question.js";
import { Timeline } from "./timeline.js";
import {
  awaitsReady,
  hasEnded,
  isOut,
  isRunning,
  isYourTurn,
  seatChanges,
  status,
  tally,
  timeControl,
  trouble,
} from "./words.js";

export class Screen {
  #title = h("h2");
  #banner = h("div", { class: "banner", role: "status" });
  #players = h("ul", { class: "players", "aria-label": "Players" });
  #clocks = new Clocks(this.#players);
  #caption = new Caption(() => this.#showRules());
  #facts = h("ul", { class: "card facts" });
  #guide = h("div", { class: "card guide" });
  #element = h("section", { class: "table", "aria-label": "Game table", "data-status": "none" });
  #log = new Log();
  #notices = new Notices((code) => this.#showRules(code));
  #awake = new Awake();
  #sizes = new ResizeObserver(() => this.#resized());
  #drawnFor = 0;
  #table;
  #hand;
  #lobby;
  #question;
  #ending;
  #timeline;
  #tell;

  /**
   * @param {ShadowRoot} root
   * @param {(watcher: Watcher) => Table} open
   * @param {(name: string, detail: object) => void} tell fires an event on the page
   */
  constructor(root, open, tell) {
    this.#tell = tell;
    this.#table = open({
      width: () => this.#measure(),
      changed: (state, before) => this.#changed(state, before),
      lost: (reason) => this.#cutOff(reason),
      refused: (reason) => this.#refused(reason),
    });
    this.#hand = new Hand(this.#table, this.#notices);
    this.#lobby = new Lobby(this.#table);
    this.#question = new Question(this.#table, this.#notices);
    this.#ending = new Ending(
      this.#table,
      () => this.#draw(),
      (problem) => this.#notices.refusal(problem),
    );
    const { board, bar } = this.#hand;
    this.#timeline = new Timeline(this.#table, board.element);
    const head = h(
      "div",
      { class: "head" },
      h("slot", { name: "home" }),
      this.#title,
      this.#banner,
      this.#clocks.element,
      button("Rules", () => this.#showRules(), { class: "quiet" }),
      button("More", () => this.#showMenu(), { class: "quiet" }),
    );
    const onMat = [board.element, board.closeup.element, this.#notices.go, this.#timeline.element];
    const asides = h("div", { class: "asides" }, this.#notices.element, this.#question.element);
    this.#element.append(
      h(
        "div",
        { class: "stage" },
        head,
        this.#players,
        this.#lobby.element,
        h("div", { class: "mat" }, ...onMat),
        h(
          "div",
          { class: "dock" },
          this.#caption.element,
          asides,
          bar.element,
          this.#ending.element,
        ),
      ),
      h("div", { class: "side" }, this.#lobby.missing, this.#facts, this.#guide, this.#log.element),
    );
    root.append(this.#element);
    this.#announce("calm", "Connecting…", "");
    this.#sizes.observe(board.element);
  }

  close() {
    this.#table.close();
    this.#sizes.disconnect();
    this.#clocks.stop();
    this.#awake.keep(false);
    this.#element.remove();
  }

  /**
   * @param {State} state
   * @param {State | null} before
   */
  #changed(state, before) {
    const sameMatch = state.match === before?.match;
    const hadFocus = this.#ending.element.contains(focused(this.#element));
    this.#element.dataset.status = awaitsReady(state) ? "ready" : state.status;
    this.#element.classList.remove("cut-off");
    this.#element.classList.toggle("real-time", state.real_time);
    this.#title.textContent = state.title;
    this.#announce(...status(state));
    this.#lobby.show(state);
    this.#ending.show(state);
    this.#log.show(this.#table.history, !sameMatch);
    this.#showSide(state);
    this.#draw();
    this.#timeline.show(state);
    this.#question.show(state, before);
    this.#resized();
    this.#awake.keep(state.real_time && state.seat !== null && !hasEnded(state) && !isOut(state));
    if (!before) return;
    if (!sameMatch) {
      // What a dialog offered, it offered for the match that is gone.
      for (const each of this.#element.querySelectorAll("dialog")) each.close();
      if (hadFocus) this.#hand.board.element.focus({ preventScroll: true });
    }
    if (isYourTurn(state) && !isYourTurn(before)) chime();
    const change = seatChanges(state).at(-1);
    if (change && change !== seatChanges(before).at(-1)) this.#notices.say(change);
    if (state.real_time && isRunning(state) && !isRunning(before)) this.#notices.start();
    this.#hand.finishTurn(state);
    this.#tellMissed(state, before);
    const kept = stepsKept(state, before);
    for (const { match, steps } of state.taken_back?.slice(before.taken_back.length) ?? []) {
      this.#tell("take-back", { match, steps });
    }
    for (const step of state.history) {
      if (isMove(step) && step.number >= kept) this.#tell("move", { match: state.match, ...step });
    }
    if (state.outcome && !(sameMatch && before.outcome)) {
      this.#tell("result", { match: state.match, ...state.outcome });
    }
  }

  /**
   * @param {State} state
   * @param {State} before
   */
  async #tellMissed(state, before) {
    for await (const [match, { view, scene }] of missedEndings(this.#table, state, before)) {
      this.#tell("result", { match, ...view.outcome });
      this.#notices.say(`The last match ended meanwhile. ${scene.status}`);
    }
  }

  /** Draws the present, or the moment under review. */
  #draw() {
    const { state, history } = this.#table;
    if (!state) return;
    const { frame } = this.#ending;
    const { scene, svg } = frame ?? state;
    this.#hand.board.show(svg);
    this.#hand.refresh();
    showPlayers(this.#players, state, scene, (seat) => this.#hand.board.sample(seat));
    this.#clocks.show(state);
    const last = lastMove(frame?.history ?? history, !state.real_time && state.seats.length > 1);
    this.#caption.show(scene, last);
  }

  /**
   * The short how-to-play stays until play begins, or in turns until this seat has moved.
   * @param {State} state
   */
  async #showSide(state) {
    const moved = this.#table.history.some((step) => isMove(step) && step.seat === state.seat);
    const begun = state.real_time ? state.view.table.timing?.started : moved;
    this.#guide.hidden = hasEnded(state) || isOut(state) || Boolean(begun);
    const game = await this.#table.rulebook().catch(() => null); // tried again with each state
    if (game) fill(this.#guide, game.name, () => [howToPlay(this.#element, game)]);
    const untouched = state.real_time || !this.#table.history.some(isMove);
    this.#caption.introduce(untouched && !this.#guide.hidden ? game : null);
    const chooser = state.fixed_by ?? "The table’s maker";
    const fixed = state.fixed.length > 0 && `${chooser} chose: ${state.fixed.join(", ")}.`;
    const serious = state.serious && "A serious table: no hints, and seats are kept to the end.";
    const options = game && changedOptions(game, state.view.options);
    const wins = tally(state, game?.cooperative ?? false);
    const facts = [
      state.problem,
      isFleeting(this.#table.url) &&
        "This browser stores nothing. To come back, keep the link under More, Move my seat.",
      options,
      timeControl(state),
      fixed,
      serious,
      ...seatChanges(state),
      wins,
    ];
    fill(this.#facts, facts, () => facts.map((fact) => fact && h("li", {}, fact)));
  }

  /**
   * @param {string} mood
   * @param {string} text
   * @param {string} detail
   */
  #announce(mood, text, detail) {
    this.#banner.dataset.mood = mood;
    fill(this.#banner, [text, detail], () => {
      this.#tell("status", { title: this.#table.state?.title ?? "pyramidkit", text });
      return [h("strong", {}, text), detail && h("span", {}, detail)];
    });
  }

  /** @param {string} reason */
  #cutOff(reason) {
    // In a stall a tap still counts, so nothing may move.
    this.#element.classList.toggle("cut-off", reason !== "stalled");
    this.#announce("paused", ...trouble(reason, this.#table.state));
    this.#hand.refresh();
  }

  /** @param {string} reason */
  #refused(reason) {
    if (reason !== "wrong-token") this.#cutOff(reason);
    else this.#notices.say("This device no longer has a seat here.");
  }

  #measure() {
    this.#drawnFor = Math.min(Math.max(this.#hand.board.element.clientWidth, 240), 1400);
    // Screens of nearly the same width can then share one drawing.
    return this.#drawnFor - (this.#drawnFor % 8);
  }

  #resized() {
    const before = this.#drawnFor;
    if (!this.#table.connected) return;
    if (Math.abs(this.#measure() - before) > 20) this.#table.resize();
    else this.#drawnFor = before;
  }

  /** @param {string} [rule] */
  async #showRules(rule) {
    try {
      showRules(this.#element, await this.#table.rulebook(), rule);
    } catch (problem) {
      this.#notices.refusal(problem);
    }
  }

  #showMenu() {
    const { state } = this.#table;
    if (state) showMenu(this.#element, this.#table, state, this.#hand);
  }
}
