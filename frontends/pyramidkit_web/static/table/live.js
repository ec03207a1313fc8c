// The live connection to a table. It comes back by itself, and answers the pings by which the
// server measures its delay.

/** @import { State } from "../common/types.js" */
import { Problem } from "../common/api.js";
import { patched } from "./patch.js";

const QUIET_MS = 7000;
const ANSWER_MS = 8000;
const PROMPT_MS = 1000;
const FRESH_MS = 2000;
const JITTER_MS = 200;
const STALL_MS = 3000;
const LONGEST_WAIT_MS = 3000;
const FINAL = [4400, 4401, 4403, 4404, 4422];

/**
 * @typedef {object} Listener
 * @property {() => object} hello the token, the width, and where the history left off
 * @property {(state: State) => void} state
 * @property {() => void} quiet send something that the server answers
 * @property {(reason: string) => void} lost it will try again, or if `stalled` still waits
 * @property {(reason: string) => void} refused it has given up
 *
 * @typedef {{action: string, id: string, careful: boolean}} Move
 *
 * @typedef {object} Play
 * @property {Move} move
 * @property {() => void} resolve
 * @property {(problem: Problem) => void} reject
 */

export class Live {
  /** Whether a state has come since the socket last opened. */
  connected = false;
  #url;
  #healthUrl;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, Play>} */
  #unanswered = new Map();
  /** @type {State | null} */
  #state = null;
  #failures = 0;
  #timer = 0;
  #pingMs = Number.POSITIVE_INFINITY;
  #heardAt = 0;
  #expecting = false;
  #closing = new AbortController();

  /**
   * @param {string} url
   * @param {string} healthUrl what to fetch to learn whether the server is there
   * @param {Listener} listener
   */
  constructor(url, healthUrl, listener) {
    this.#healthUrl = healthUrl;
    this.#url = url.replace(/^http/, "ws");
    this.#listener = listener;
    const { signal } = this.#closing;
    const hurry = () => this.#socket || this.#reopen();
    addEventListener("online", hurry, { signal });
    addEventListener("offline", () => this.#lose("offline"), { signal });
    document.addEventListener("visibilitychange", hurry, { signal });
    // In real time the pings tell soon enough. In turns they are rare, so a touch asks.
    const touched = () => {
      if (!this.#state?.real_time && performance.now() - this.#heardAt > FRESH_MS) this.#probe();
    };
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, touched, { signal });
    this.#open();
  }

  /**
   * Settles once the server has applied or refused the action.
   * @param {Move} move
   * @param {number} when the moment of the tap, by `performance.now()`
   * @returns {Promise<void>}
   */
  play(move, when) {
    return new Promise((resolve, reject) => {
      if (!this.connected) throw new Problem("not-delivered", "There is no connection just now.");
      this.#unanswered.set(move.id, { move, resolve, reject });
      this.send({ type: "play", ...move, at: when / 1000 });
      if (!this.#state?.real_time) this.#expectAnswer();
    });
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    this.#closing.abort();
    this.#hangUp();
  }

  /** Firefox holds a socket back for longer after each that has failed, so none is tried in vain. */
  async #reopen() {
    const signal = AbortSignal.timeout(ANSWER_MS);
    const answer = await fetch(this.#healthUrl, { mode: "no-cors", signal }).catch(() => null);
    if (this.#socket || this.#closing.signal.aborted) return;
    // A proxy answers for a server that is away.
    if (answer && ![502, 504].includes(answer.status)) this.#open();
    else this.#tryLater();
  }

  #tryLater() {
    this.#after(Math.min(200 * 2 ** this.#failures++, LONGEST_WAIT_MS), () => this.#reopen());
  }

  #open() {
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    socket.onopen = () => this.send({ type: "hello", ...this.#listener.hello() });
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = ({ code, reason }) => {
      if (!FINAL.includes(code)) return this.#lose(reason);
      this.close();
      this.#listener.refused(reason);
    };
    this.#watch();
  }

  /** A dead connection can look open for minutes, so silence is timed from each message. */
  #watch() {
    this.#heardAt = performance.now();
    this.#expecting = false;
    // In real time pings come so often that two lost ones are worth telling.
    const twoPings = 2 * this.#pingMs + JITTER_MS;
    if (!this.connected) this.#after(QUIET_MS + ANSWER_MS, () => this.#lose("silent"));
    else if (twoPings < QUIET_MS) this.#after(twoPings, () => this.#stall(STALL_MS));
    else this.#after(QUIET_MS, () => this.#probe());
  }

  #probe() {
    if (!this.connected || this.#expecting) return;
    this.#listener.quiet();
    this.#expectAnswer();
  }

  #expectAnswer() {
    if (!this.#expecting) this.#after(PROMPT_MS, () => this.#stall(ANSWER_MS));
    this.#expecting = true;
  }

  /**
   * Says so, and asks for a state, which will unsay it.
   * @param {number} patience milliseconds
   */
  #stall(patience) {
    this.#listener.quiet();
    this.#after(patience, () => this.#lose("silent"));
    this.#listener.lost("stalled");
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "ping") {
      this.send({ type: "pong", n: message.n, at: performance.now() / 1000 });
      this.#pingMs = message.every * 1000;
    } else if (message.type === "state" || message.type === "patch") {
      const state =
        this.#state && message.type === "patch" ? patched(this.#state, message) : message;
      if (!this.connected) this.#sendAgain(state);
      this.connected = true;
      this.#failures = 0;
      this.#state = state;
      this.#listener.state(state);
    } else if (message.type === "done" || message.type === "refused") {
      const play = this.#unanswered.get(message.id);
      this.#unanswered.delete(message.id);
      if (message.type === "done") play?.resolve();
      else play?.reject(new Problem(message.code, message.detail, message.status));
    }
    if (this.#socket) this.#watch();
  }

  /**
   * What went unanswered is sent again under its id, but never into another match.
   * @param {State} state the first since the socket opened
   */
  #sendAgain({ match }) {
    for (const [id, { move, resolve }] of this.#unanswered) {
      if (match === this.#state?.match) this.send({ type: "play", ...move });
      else if (this.#unanswered.delete(id)) resolve();
    }
  }

  /** @param {string} reason */
  #lose(reason) {
    this.#hangUp();
    // Sent again, it would be a play made late.
    if (this.#state?.real_time) {
      const dropped = new Problem("not-delivered", "The connection broke during that play.");
      for (const play of this.#unanswered.values()) play.reject(dropped);
      this.#unanswered.clear();
    }
    this.#tryLater();
    this.#listener.lost(reason);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    }
    this.#socket = null;
    this.connected = false;
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} action
   */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
