// The live connection to a table. It comes back by itself, and answers the pings by which the
// server measures its delay.

/** @import { State } from "../common/types.js" */
import { Problem } from "../common/api.js";
import { patched } from "./patch.js";

const QUIET_MS = 7000;
const ANSWER_MS = 8000;
const LONGEST_WAIT_MS = 3000;
const FINAL = [4400, 4401, 4403, 4404, 4422];

/**
 * @typedef {object} Listener
 * @property {() => object} hello the token, the width, and where the history left off
 * @property {(state: State) => void} state
 * @property {() => void} quiet send something that the server answers
 * @property {(reason: string) => void} lost it will try again
 * @property {(reason: string) => void} refused it has given up
 *
 * @typedef {object} Play
 * @property {string} action
 * @property {() => void} resolve
 * @property {(problem: Problem) => void} reject
 */

export class Live {
  /** Whether a state has come since the socket last opened. */
  connected = false;
  #url;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, Play>} */
  #unanswered = new Map();
  /** @type {State | null} */
  #state = null;
  #failures = 0;
  #timer = 0;
  #closing = new AbortController();

  /**
   * @param {string} url
   * @param {Listener} listener
   */
  constructor(url, listener) {
    this.#url = url.replace(/^http/, "ws");
    this.#listener = listener;
    const { signal } = this.#closing;
    const hurry = () => this.#socket || this.#open();
    addEventListener("online", hurry, { signal });
    addEventListener("offline", () => this.#lose("offline"), { signal });
    document.addEventListener("visibilitychange", hurry, { signal });
    this.#open();
  }

  /**
   * Settles once the server has applied or refused the action.
   * @param {string} action
   * @param {string} id
   * @param {number} when the moment of the tap, by `performance.now()`
   * @returns {Promise<void>}
   */
  play(action, id, when) {
    return new Promise((resolve, reject) => {
      if (!this.connected) throw new Problem("not-delivered", "There is no connection just now.");
      this.#unanswered.set(id, { action, resolve, reject });
      this.send({ type: "play", action, id, at: when / 1000 });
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
    this.#after(QUIET_MS + ANSWER_MS, () => this.#lose("silent"));
  }

  /** A dead connection can look open for minutes, so ask a quiet server for something. */
  #probe() {
    this.#listener.quiet();
    this.#after(ANSWER_MS, () => this.#lose("silent"));
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "ping") {
      this.send({ type: "pong", n: message.n, at: performance.now() / 1000 });
    } else if (message.type === "state" || message.type === "patch") {
      if (!this.connected) {
        for (const [id, { action }] of this.#unanswered) this.send({ type: "play", action, id });
      }
      this.connected = true;
      this.#failures = 0;
      const state =
        this.#state && message.type === "patch" ? patched(this.#state, message) : message;
      this.#state = state;
      this.#listener.state(state);
    } else if (message.type === "done" || message.type === "refused") {
      const play = this.#unanswered.get(message.id);
      this.#unanswered.delete(message.id);
      if (message.type === "done") play?.resolve();
      else play?.reject(new Problem(message.code, message.detail, message.status));
    }
    if (this.#socket) this.#after(QUIET_MS, () => this.#probe());
  }

  /** @param {string} reason */
  #lose(reason) {
    this.#hangUp();
    // A turn is sent again under its id. In real time that would be a play made late.
    if (this.#state?.real_time) {
      const dropped = new Problem("not-delivered", "The connection broke during that play.");
      for (const play of this.#unanswered.values()) play.reject(dropped);
      this.#unanswered.clear();
    }
    this.#after(Math.min(200 * 2 ** this.#failures++, LONGEST_WAIT_MS), () => this.#open());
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
