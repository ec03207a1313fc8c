// A table that the worker holds. To the screen it is the same as a served one.

/** @import { Rulebook, State, Step } from "../common/types.js" */
/** @import { Table, Watcher } from "../table/table.js" */
/** @import { Engine } from "./engine.js" */
import { explain } from "../common/dom.js";
import { resultOf } from "./engine.js";

/** Between two actions of bots, so that a person can follow. */
const PACE_MS = 400;

/**
 * @typedef {Pick<Table, keyof Table>} AnyTable
 *
 * @typedef {object} Keeper
 * @property {(saved: object) => void} save
 * @property {(reason: string) => void} failed
 * @property {(name: string | null, take: () => void) => void} cover for who is to take the screen
 */

/** @implements {AnyTable} */
export class LocalTable {
  /** @type {State | null} */
  state = null;
  /** @type {Step[]} */
  history = [];
  base = "";
  url = "";
  connected = true;
  recordLink = "";
  #timer = 0;
  #engine;
  #game;
  #watcher;
  #keeper;

  /**
   * @param {Engine} engine
   * @param {Rulebook} game
   * @param {Watcher} watcher
   * @param {Keeper} keeper
   */
  constructor(engine, game, watcher, keeper) {
    this.#engine = engine;
    this.#game = game;
    this.#watcher = watcher;
    this.#keeper = keeper;
    document.addEventListener("visibilitychange", this.#pauseIfHidden);
    queueMicrotask(() => this.#tell("watch")); // once the screen is there to be measured
  }

  close() {
    this.connected = false;
    clearTimeout(this.#timer);
    document.removeEventListener("visibilitychange", this.#pauseIfHidden);
  }

  resize() {
    this.#tell("resize");
  }

  /**
   * @param {string} action
   * @param {{when?: number, careful?: boolean}} [details]
   */
  play(action, { when = performance.now(), careful = false } = {}) {
    return this.#call("play", { action, careful, when: when / 1000 });
  }

  sit() {
    return this.#call("seats");
  }

  /**
   * @param {string} _method
   * @param {string} route
   * @param {object} [body]
   */
  ask(_method, route, body) {
    return this.#call(route.split("?")[0], body);
  }

  /** @param {object} options */
  playAgain(options) {
    return this.#call("rematch", { options }).catch((problem) => {
      if (problem.code !== "not-over") throw problem; // which is a double tap
    });
  }

  /**
   * @param {number} match
   * @param {number} number
   */
  frame(match, number) {
    return this.#call("frame", { match, number });
  }

  async rulebook() {
    return this.#game;
  }

  #pauseIfHidden = () => {
    if (document.hidden) this.#tell("pause");
  };

  /**
   * A call that nobody waits for. If it fails, the table has to say so.
   * @param {string} what
   */
  #tell(what) {
    this.#call(what).catch((problem) => this.#keeper.failed(explain(problem)));
  }

  /**
   * @param {string} what
   * @param {object} [details]
   */
  async #call(what, details) {
    const sent = performance.now();
    const place = { seat: this.state?.seat ?? null, width: this.#watcher.width() };
    const reply = await this.#engine.call({ ...details, ...place, do: what, now: sent / 1000 });
    if (!this.connected) return resultOf(reply);
    if (reply.state) this.#hear(reply);
    clearTimeout(this.#timer);
    if (reply.wait !== null) {
      const pace = what === "tick" && !this.state?.real_time ? PACE_MS : 0;
      const left = sent + reply.wait * 1000 - performance.now();
      this.#timer = setTimeout(() => this.#tell("tick"), Math.max(left, pace));
    }
    return resultOf(reply);
  }

  /** @param {{state: State, saved: object, awaited: number | null, record: object | null}} news */
  #hear({ state, saved, awaited, record }) {
    this.#keeper.save(saved);
    const before = this.state?.seat === state.seat ? this.state : null; // each has its own history
    if (state.match !== before?.match) this.history = [];
    for (const step of state.history) this.history[step.number] = step;
    this.state = state;
    const text = record && encodeURIComponent(JSON.stringify(record));
    this.recordLink = text ? `data:application/json,${text}` : "";
    const next = awaited === null ? null : state.seats[awaited].name;
    this.#keeper.cover(next, () => this.#tell("hand-over"));
    this.#watcher.changed(state, before);
  }
}
