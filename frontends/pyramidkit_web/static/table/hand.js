// The player's hand on the table: gathers picks from the board and the buttons, and plays them.

/** @import { Choice, State } from "../common/types.js" */
/** @import { Notices } from "./notices.js" */
/** @import { Table } from "./table.js" */
import { Problem } from "../common/api.js";
import { areYouSure } from "../common/dialog.js";
import { Bar } from "./bar.js";
import { Board } from "./board.js";
import { Picking } from "./picking.js";
import { awaitsReady, inWords } from "./words.js";

export class Hand {
  board = new Board((keys, when, bounced) => this.#tap(keys, when, bounced));
  bar = new Bar(this.board, {
    pick: (pick, when) => this.#pick(pick, when),
    play: (choice, when) => this.#play(choice, when),
    back: () => this.#back(),
    cancel: () => this.#cancel(),
  });
  #picking = new Picking();
  /**
   * What the server has yet to answer.
   * @type {Set<Choice>}
   */
  #sent = new Set();
  /** The picks of a hint, which holds for one position. */
  #hint = { picks: /** @type {string[]} */ ([]), position: "" };
  #byKeyboard = false;
  #table;
  #notices;

  /**
   * @param {Table} table
   * @param {Notices} notices
   */
  constructor(table, notices) {
    this.#table = table;
    this.#notices = notices;
    this.bar.element.addEventListener("pointerup", (event) => this.board.tappedBeside(event));
    for (const part of [this.board.element, this.bar.element]) {
      part.addEventListener("keydown", this.#key.bind(this), { capture: true });
      part.addEventListener("pointerdown", () => {
        this.#byKeyboard = false;
      });
    }
  }

  get #position() {
    return `${this.#table.state?.match} ${this.#table.state?.view.steps}`;
  }

  /** Shows what may be done now. */
  refresh() {
    const { state, connected } = this.#table;
    if (!state) return;
    const sent = [...this.#sent];
    // In real time a second play need not wait for the answer to the first.
    const choices = connected && (state.real_time || !sent.length) ? state.scene.choices : [];
    this.#picking.offer(choices.filter(({ text }) => !sent.some((each) => each.text === text)));
    if (this.#hint.picks.length && this.#hint.position !== this.#position) {
      this.#hint.picks = [];
      this.#notices.clear();
    }
    const waiting = sent.flatMap(({ picks }) => picks);
    this.board.mark(this.#picking, waiting, this.#hint.picks);
    this.bar.show(state, this.#picking, sent, this.#hint.picks);
  }

  /** Shows on the board what a bot would do. */
  async hint() {
    const position = this.#position;
    const { action } = await this.#table.ask("GET", "hint");
    const choice = this.#table.state?.scene.choices.find(({ text }) => text === action);
    if (position !== this.#position) return;
    this.#hint = { picks: choice?.picks ?? [], position };
    this.#cancel();
    this.#notices.say(`Hint: ${choice ? inWords(choice) : action}.`);
  }

  /**
   * Makes an action, but first asks about one that can hardly be meant.
   * @param {string} action
   * @param {{when?: number, id?: string}} [details]
   */
  async send(action, details) {
    try {
      await this.#table.play(action, { ...details, careful: true });
    } catch (problem) {
      if (!(problem instanceof Problem && problem.code === "are-you-sure")) throw problem;
      const position = this.#position;
      const sure = await areYouSure(this.bar.element, problem.message);
      if (sure && position === this.#position) await this.#table.play(action);
    }
  }

  /**
   * Closes a turn of several steps once there is nothing else left to do in it.
   * @param {State} state
   */
  finishTurn(state) {
    const [only, ...others] = state.scene.choices;
    const mine = state.history.at(-1)?.action && state.history.at(-1)?.seat === state.seat;
    if (!mine || state.real_time || state.seats.length < 2 || !only || others.length) return;
    // A longer action may be just one suggestion of several that could be typed.
    if (!/^\p{L}+$/u.test(only.text) || only.picks.some((pick) => this.board.keys.has(pick)))
      return;
    // Every tab of this seat makes the same id, so the action is applied once.
    this.#play(only, performance.now(), `last-${state.match}-${state.view.steps}`);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    this.#byKeyboard = true;
    if (event.key === "Escape") this.#cancel();
    if (event.key === "Backspace") this.#back();
  }

  #back() {
    this.#picking.back(this.board.keys);
    this.#advance();
  }

  #cancel() {
    this.#picking.clear();
    this.#advance();
  }

  /**
   * @param {string[]} keys
   * @param {number} when
   * @param {boolean} [bounced]
   */
  #tap(keys, when, bounced) {
    // The second half of a double tap must not play whatever has come to be in that place.
    const { state } = this.#table;
    const plays = state?.scene.choices.some(({ picks }) => !picks[1] && keys.includes(picks[0]));
    if (bounced && (plays || state?.real_time)) return;
    const { next, first, path } = this.#picking;
    const key =
      keys.find((each) => next.has(each) || path.includes(each)) ??
      keys.find((each) => first.has(each));
    if (key !== undefined && path.includes(key)) {
      this.#picking.takeBack(key);
      return this.#advance();
    }
    if (key !== undefined) return this.#pick(key, when);
    const looksOnly = !state?.real_time && !path.length;
    if (looksOnly && this.board.enlarge(keys)) return this.#notices.clear();
    if (keys.length && !this.#sent.size) this.#explain([...path, keys[0]]);
    this.#cancel();
  }

  /**
   * Says why a tap does nothing, in the game's own words if a rule is against it.
   * @param {string[]} picks
   */
  async #explain(picks) {
    const { state, connected } = this.#table;
    if (!connected) return this.#notices.say("There is no connection just now.");
    if (state?.status !== "playing" && state?.status !== "paused") return;
    if (state.seat === null) return this.#notices.say("You are only watching.");
    if (awaitsReady(state)) return this.#notices.say("Play starts when everyone is ready.");
    try {
      const { rule, reason } = await this.#table.ask("POST", "why-not", { picks });
      if (this.#picking.path.length || this.#sent.size) return; // the player has gone on
      if (rule) this.#notices.refusal(new Problem(rule, reason, 422));
      else this.#notices.say("Nothing can be done with that just now.");
    } catch (problem) {
      this.#notices.refusal(problem);
    }
  }

  /**
   * @param {string} pick
   * @param {number} when
   */
  #pick(pick, when) {
    const choice = this.#picking.pick(pick);
    this.#notices.clear();
    if (choice) return this.#play(choice, when);
    this.#picking.skipLoneButton(this.board.keys);
    this.#advance();
  }

  #advance() {
    this.refresh();
    const [{ path, next }, { keys }] = [this.#picking, this.board];
    // Buttons that speak of a stack's levels need them in sight.
    const onlyButtons = ![...next].some((pick) => keys.has(pick));
    if (!(onlyButtons && this.board.enlarge(path.slice(-1)))) this.board.closeup.hide();
    this.board.revealTargets();
    if (this.#byKeyboard && !this.board.focusNext())
      this.bar.element.querySelector("button")?.focus();
  }

  /**
   * @param {Choice} choice
   * @param {number} when
   * @param {string} [id]
   */
  async #play(choice, when, id) {
    const answer = this.send(choice.text, { when, id });
    this.#picking.clear();
    this.board.closeup.hide();
    this.#sent.add(choice);
    this.refresh();
    await answer.catch((problem) => this.#notices.refusal(problem));
    this.#sent.delete(choice);
    this.refresh();
  }
}
