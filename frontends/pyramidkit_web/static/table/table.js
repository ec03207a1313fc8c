// This device's place at a served table: its token, the latest state, and all that it can ask.

/** @import { Frame, Rulebook, State, Step } from "../common/types.js" */
import { freshId, Problem, request } from "../common/api.js";
import { noteVisit, setAside, takeSeat, tokenFor, trySpare, watchTokens } from "../common/keys.js";
import { Live } from "./live.js";

const FORMAT = "scene_format=2";

/**
 * @typedef {object} Watcher
 * @property {() => number} width the room for the picture
 * @property {(state: State, before: State | null) => void} changed
 * @property {(reason: string) => void} lost
 * @property {(reason: string) => void} refused
 */

/** @param {State} state */
function people({ seats }) {
  return seats.filter(({ kind }) => kind === "human").length;
}

export class Table {
  /** @type {State | null} */
  state = null;
  /**
   * Every step of this match so far.
   * @type {Step[]}
   */
  history = [];
  #watcher;
  #live;
  /**
   * The one that the connection goes by.
   * @type {string | null}
   */
  #token = null;
  #closing = new AbortController();

  /**
   * @param {string} base
   * @param {string} id
   * @param {Watcher} watcher
   */
  constructor(base, id, watcher) {
    this.base = base;
    this.url = `${base}/api/tables/${id}`;
    this.#watcher = watcher;
    this.#live = this.#connect();
    const changed = () => tokenFor(this.url) !== this.#token && this.#reconnect();
    watchTokens(changed, this.#closing.signal);
  }

  get connected() {
    return this.#live.connected;
  }

  /** Where the finished match's record can be downloaded; empty if it has none. */
  get recordLink() {
    return `${this.url}/record`;
  }

  close() {
    this.#closing.abort();
    this.#live.close();
  }

  resize() {
    this.#live.send({ type: "resize", width: this.#watcher.width() });
  }

  /**
   * @param {string} action
   * @param {{when?: number, id?: string, careful?: boolean}} [details] a careful action is refused
   *   with `are-you-sure` if it loses at once, or throws a turn away
   */
  play(action, { when = performance.now(), id = freshId(), careful = false } = {}) {
    return this.#live.play({ action, id, careful }, when);
  }

  /**
   * @param {string | undefined} name
   * @param {number} [seat]
   */
  async sit(name, seat) {
    await takeSeat(this.url, { name, seat });
    if (!this.#token) this.#reconnect(); // a site's user, who gets none
  }

  /**
   * @param {string} method
   * @param {string} route
   * @param {object} [body]
   */
  ask(method, route, body) {
    return request(method, `${this.url}/${route}`, { body, token: tokenFor(this.url) });
  }

  /** @param {object} options */
  async playAgain(options) {
    try {
      await this.ask("POST", "rematch", { options });
    } catch (problem) {
      const someoneWasQuicker = problem instanceof Problem && problem.code === "not-over";
      if (!someoneWasQuicker) throw problem;
    }
  }

  /**
   * @param {number} match
   * @param {number} number
   * @returns {Promise<Frame>}
   */
  frame(match, number) {
    const query = `include=controls,svg&${FORMAT}&width=${this.#watcher.width()}`;
    return this.ask("GET", `frames/${number}?match=${match}&${query}`);
  }

  /** @type {Promise<Rulebook> | null} */
  #rulebook = null;

  /** @returns {Promise<Rulebook>} */
  rulebook() {
    this.#rulebook ??= request("GET", `${this.base}/api/games/${this.state?.game}`);
    this.#rulebook.catch(() => {
      this.#rulebook = null;
    });
    return this.#rulebook;
  }

  #reconnect() {
    this.#live.close();
    this.state = null; // another seat sees another history
    this.#live = this.#connect();
  }

  /** @returns {Live} */
  #connect() {
    const token = tokenFor(this.url);
    this.#token = token;
    return new Live(`${this.url}/live?${FORMAT}&patches=true`, `${this.base}/api/health`, {
      hello: () => ({
        token: token ?? undefined,
        include: ["history", "controls", "svg", "link"],
        width: this.#watcher.width(),
        ...(this.state && { match: this.state.match, since: this.history.length }),
      }),
      state: (state) => {
        const before = this.state;
        if (state.match !== before?.match) this.history = [];
        for (const step of state.history) this.history[step.number] = step;
        this.state = state;
        if (state.seat !== null && !before) noteVisit(this.url, state.seat);
        if (state.seat === null && people(state) !== (before && people(before))) trySpare(this.url);
        this.#watcher.changed(state, before);
      },
      quiet: () => this.resize(),
      lost: (reason) => {
        // A site's user may have sat down, or got up, on another device.
        if (reason === "seat-changed") this.#reconnect();
        this.#watcher.lost(reason);
      },
      refused: (reason) => {
        if (token && reason === "wrong-token") {
          setAside(this.url, token);
          this.#reconnect();
        }
        if (reason === "no-spectators") trySpare(this.url);
        this.#watcher.refused(reason);
      },
    });
  }
}
