// Turns taps into an action. Each legal action has a path of picks, and each tap narrows them.

/** @import { Choice } from "../common/types.js" */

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
    return this.#choices.filter(({ picks }) => this.path.every((pick, n) => picks[n] === pick));
  }

  /** The picks that carry on from the path. */
  get next() {
    return new Set(this.#open.flatMap(({ picks }) => picks[this.path.length] ?? []));
  }

  /** The picks with which an action begins. */
  get first() {
    return new Set(this.#choices.flatMap(({ picks }) => picks[0] ?? []));
  }

  /** The actions that the path already spells in full, when there is a choice left to make. */
  get complete() {
    return this.#open.filter(({ picks }) => picks.length === this.path.length);
  }

  /**
   * Goes on, back or afresh, and gives the action if that leaves no doubt.
   * @param {string} pick
   * @returns {Choice | undefined}
   */
  pick(pick) {
    if (this.next.has(pick)) this.path.push(pick);
    else if (this.path.includes(pick)) {
      this.path.length = this.path.lastIndexOf(pick);
      return undefined;
    } else if (this.first.has(pick)) this.path = [pick];
    else return undefined;
    return this.#open.length === 1 ? this.complete[0] : undefined;
  }

  /**
   * Takes a button that is the only way on, unless it would make the action.
   * @param {Set<string>} keys the picks that are on the board
   */
  skipLoneButton(keys) {
    const [only, ...others] = this.next;
    const unfinished = this.#open.every(({ picks }) => picks.length > this.path.length + 1);
    if (this.path.length && only && !others.length && !keys.has(only) && unfinished)
      this.path.push(only);
  }

  clear() {
    this.path = [];
  }
}
