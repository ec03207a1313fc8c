// The page's end of the worker.
import { Problem } from "../common/api.js";

/**
 * @typedef {object} Launch
 * @property {string} pyodide
 * @property {string[]} archives
 * @property {number} bytes
 * @property {string} source
 * @property {Record<string, string>} examples
 */

export class Engine {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, {done: (reply: any) => void, fail: (problem: Problem) => void}>} */
  #waiting = new Map();
  #calls = 0;

  /**
   * @param {Launch} launch
   * @param {(share: number) => void} progress
   */
  constructor(launch, progress) {
    this.#worker.addEventListener("message", ({ data }) => {
      if ("progress" in data) return progress(data.progress);
      const call = this.#waiting.get(data.id);
      this.#waiting.delete(data.id);
      if ("reply" in data) call?.done(JSON.parse(data.reply));
      else call?.fail(new Problem("engine-failed", data.failure, 400));
    });
    this.#worker.addEventListener("error", () => {
      const problem = new Problem("engine-failed", "its worker could not run", 400);
      for (const { fail } of this.#waiting.values()) fail(problem);
    });
    /** @param {string} address */
    const whole = (address) => new URL(address, location.href).href;
    const addresses = { pyodide: whole(launch.pyodide), archives: launch.archives.map(whole) };
    this.ready = this.#send({ launch: { ...launch, ...addresses } });
  }

  /**
   * The whole reply. Calls are answered in the order made.
   * @param {object} call
   */
  call(call) {
    return this.#send({ call: JSON.stringify(call) });
  }

  /**
   * @param {object} message
   * @returns {Promise<any>}
   */
  #send(message) {
    const id = this.#calls++;
    this.#worker.postMessage({ id, ...message });
    return new Promise((done, fail) => this.#waiting.set(id, { done, fail }));
  }
}

/**
 * What a call came to. A refusal is thrown.
 * @param {{result?: any, problem?: {code: string, detail: string, status: number}}} reply
 */
export function resultOf({ result, problem }) {
  if (problem) throw new Problem(problem.code, problem.detail, problem.status);
  return result;
}
