// Turns taps into an action. Each legal action has a path of picks, and each tap narrows them.

/** @import { Choice } from "../common/types.js" */

const MOST_PROMPTS = 3;

/**
 * The picks of a choice that may follow a path, or null if it leads elsewhere.
 * @param {Choice} choice
 * @param {string[]} path
 */
function after({ picks, stages }, path) {
  const left = picks.map((pick, n) => ({ pick, stage: stages[n] ?? n }));
  for (const made of path) {
    const at = left.findIndex(({ pick, stage }) => pick === made && stage === left[0].stage);
    if (at < 0) return null;
    left.splice(at, 1);
  }
  return left.filter(({ stage }) => stage === left[0].stage).map(({ pick }) => pick);
}

export class Picking {
  /** @type {string[]} */
  path = [];
  /** @type {Choice[]} */
  #choices = [];

  /**
   * Takes the legal actions, and keeps as much of the path as still leads to one.
   * @param {Choice[]} choices
   */
  offer(choices) {
    this.#choices = choices;
    while (this.path.length && !this.#open.length) this.path.pop();
  }

  get #open() {
    return this.#choices.filter((choice) => after(choice, this.path));
  }

  /** The picks that carry on from the path. */
  get next() {
    return new Set(this.#choices.flatMap((choice) => after(choice, this.path) ?? []));
  }

  /** The picks with which an action begins. */
  get first() {
    return new Set(this.#choices.flatMap((choice) => after(choice, []) ?? []));
  }

  /** The actions that the path already spells in full, when there is a choice left to make. */
  get complete() {
    return this.#open.filter(({ picks }) => picks.length === this.path.length);
  }

  /**
   * The game's words for the next pick. None, if they would not cover every way on.
   * @param {Set<string>} keys the picks that are on the board
   */
  prompt(keys) {
    const prompts = new Set();
    for (const choice of this.#open) {
      const words = choice.prompts[this.path.length];
      if (words) prompts.add(/[.?!]$/.test(words) ? words : `${words}.`);
      // A button speaks for itself.
      else if (after(choice, this.path)?.some((pick) => keys.has(pick))) return "";
    }
    if (prompts.size > MOST_PROMPTS) return "";
    const [first = "", ...others] = prompts;
    return [first, ...others.map((each) => each[0].toLowerCase() + each.slice(1))].join(" Or ");
  }

  /**
   * Goes on or begins afresh, and gives the action if that leaves no doubt.
   * @param {string} pick
   * @returns {Choice | undefined}
   */
  pick(pick) {
    if (this.next.has(pick)) this.path.push(pick);
    else if (this.first.has(pick)) this.path = [pick];
    return this.#open.length === 1 ? this.complete[0] : undefined;
  }

  /**
   * Takes a button that is the only way on, unless it would make the action.
   * @param {Set<string>} keys the picks that are on the board
   */
  skipLoneButton(keys) {
    const only = this.#loneButton(keys);
    if (only) this.path.push(only);
  }

  /**
   * Takes back the last pick that the player made.
   * @param {Set<string>} keys
   */
  back(keys) {
    do this.path.pop();
    while (this.#loneButton(keys));
  }

  /** @param {Set<string>} keys */
  #loneButton(keys) {
    const [only, ...others] = this.next;
    const unfinished = this.#open.every(({ picks }) => picks.length > this.path.length + 1);
    return this.path.length && !others.length && !keys.has(only) && unfinished ? only : undefined;
  }

  /**
   * Lets go of a pick, and of the later ones unless they could as well have come before it.
   * @param {string} pick
   */
  takeBack(pick) {
    const [at, last] = [this.path.lastIndexOf(pick), this.path.length - 1];
    const alone = this.#open.every(({ stages }) => stages.length && stages[at] === stages[last]);
    this.path.splice(at, alone ? 1 : this.path.length);
  }

  clear() {
    this.path = [];
  }
}
