// What became of the matches between two states, as a page that was cut off sees neither end.

/** @import { Frame, State } from "../common/types.js" */
/** @import { Table } from "./table.js" */
import { Problem } from "../common/api.js";

const RETRY_MS = 1000;
const TRIES = 30;

/**
 * The last frame of each match that got a result unseen.
 * @param {Table} table
 * @param {State} state
 * @param {State} before
 * @returns {AsyncGenerator<[match: number, last: Frame]>}
 */
export async function* missedEndings(table, state, before) {
  for (let match = before.match + (before.outcome ? 1 : 0); match < state.match; match++) {
    if (state.finished === before.finished || wasTakenBack(state, match)) continue;
    const last = await lastFrame(table, match);
    if (last?.view.outcome) yield [match, last];
  }
}

/**
 * Whether a match went on under the next number.
 * @param {State} state
 * @param {number} match
 */
export function wasTakenBack(state, match) {
  return state.taken_back?.some((each) => each.match === match);
}

/**
 * How many of a state's steps were seen before, under an earlier number.
 * @param {State} state
 * @param {State} before
 */
export function stepsKept(state, before) {
  const since = state.taken_back?.filter(({ match }) => match >= before.match) ?? [];
  if (!since.length || since.length < state.match - before.match) return 0;
  return Math.min(before.view.steps, ...since.map(({ steps }) => steps));
}

/**
 * @param {Table} table
 * @param {number} match
 */
async function lastFrame(table, match) {
  for (let tries = 0; tries < TRIES; tries++) {
    try {
      return await table.frame(match, (await table.frame(match, 0)).frames - 1);
    } catch (problem) {
      if (problem instanceof Problem && problem.status && problem.status < 429) break;
      await new Promise((done) => setTimeout(done, RETRY_MS));
    }
  }
  return null;
}
