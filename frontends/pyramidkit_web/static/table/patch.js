// After its first state, a socket is sent only what has changed.

/** @import { State } from "../common/types.js" */

/**
 * @typedef {object} Patch
 * @property {{op: string, path: string, value?: unknown}[]} changes a JSON Patch
 * @property {(string | [number, number])[]} [svg] new pieces of the picture, and slices of the old
 */

/**
 * The next state. The last one stays as it was.
 * @param {State} last
 * @param {Patch} patch
 * @returns {State}
 */
export function patched(last, { changes, svg }) {
  const state = structuredClone(last);
  for (const { op, path, value } of changes) {
    const keys = path.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    const key = keys.pop() ?? "";
    const parent = keys.slice(1).reduce((part, each) => part[each], /** @type {any} */ (state));
    if (op === "remove") delete parent[key];
    else parent[key] = value;
  }
  if (svg) {
    const old = Array.from(last.svg); // the server counts code points
    state.svg = svg
      .flatMap((each) => (typeof each === "string" ? each : old.slice(...each)))
      .join("");
  }
  return state;
}
