// The player's hand on the table: gathers picks from the board and the buttons, and plays them.

/** @import { Button, Choice, State } from "../common/types.js" */
/** @import { Notices } from "./notices.js" */
/** @import { Table } from "./table.js" */
import { button, capitalized, fill, focused, h } from "../common/dom.js";
import { Board } from "./board.js";
import { Picking } from "./picking.js";
import { awaitsReady, inWords, isOut } from "./words.js";

export class Hand {
  board = new Board((keys, when, bounced) => this.#tap(keys, when, bounced));
  bar = h("div", { class: "bar", role: "group", "aria-label": "Your actions" });
  #picking = new Picking();
  /**
   * What the server has yet to answer.
   * @type {Set<Choice>}
   */
  #sent = new Set();
  #byKeyboard = false;
  /** Whether the press that will give the next click began on the board. */
  #pressedBoard = false;
  #table;
  #notices;

  /**
   * @param {Table} table
   * @param {Notices} notices
   */
  constructor(table, notices) {
    this.#table = table;
    this.#notices = notices;
    this.bar.addEventListener("pointerup", (event) => this.board.tappedBeside(event));
    for (const part of [this.board.element, this.bar]) {
      part.addEventListener("keydown", this.#key.bind(this), { capture: true });
      part.addEventListener("pointerdown", () => {
        this.#byKeyboard = false;
        this.#pressedBoard = part !== this.bar;
      });
      part.addEventListener("click", (event) => this.#click(event), { capture: true });
    }
  }

  /** Shows what may be done now. */
  refresh() {
    const { state, connected } = this.#table;
    const sent = [...this.#sent];
    // In real time a second play need not wait for the answer to the first.
    const free = connected && (state?.real_time || !sent.length);
    const choices = free ? (state?.scene.choices ?? []) : [];
    this.#picking.offer(choices.filter(({ text }) => !sent.some((each) => each.text === text)));
    this.board.mark(
      this.#picking,
      sent.flatMap(({ picks }) => picks),
    );
    this.#showButtons(Boolean(state && awaitsReady(state)));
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

  /**
   * A tap on the board can bring buttons under the finger, and its click must not press one.
   * @param {MouseEvent} event
   */
  #click(event) {
    if (event.detail && this.#pressedBoard && event.currentTarget === this.bar)
      event.stopPropagation();
    this.#pressedBoard = false;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    this.#byKeyboard = true;
    if (event.key === "Escape") this.#cancel();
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
    // The second half of a double tap must not play whatever has slid into that place.
    if (bounced && this.#table.state?.real_time) return;
    const { next, first, path } = this.#picking;
    const key =
      keys.find((each) => next.has(each)) ??
      keys.find((each) => path.includes(each) || first.has(each));
    if (key !== undefined) return this.#pick(key, when);
    const { state } = this.#table;
    if (!state?.real_time && this.board.enlarge(keys)) return this.#notices.clear();
    if (keys.length && state?.status === "playing" && state.seat !== null && !this.#sent.size) {
      this.#notices.say(whyNot(state, path.length > 0));
    }
    this.#cancel();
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
    this.board.revealTargets();
    if (this.#byKeyboard && !this.board.focusNext()) this.bar.querySelector("button")?.focus();
  }

  /**
   * @param {Choice} choice
   * @param {number} when
   * @param {string} [id]
   */
  async #play(choice, when, id) {
    const answer = this.#table.play(choice.text, when, id);
    this.#picking.clear();
    this.#sent.add(choice);
    this.refresh();
    await answer.catch((problem) => this.#notices.refusal(problem));
    this.#sent.delete(choice);
    this.refresh();
  }

  /** @param {boolean} starting */
  #showButtons(starting) {
    const { path, next, complete } = this.#picking;
    const { keys } = this.board;
    const words = [...next].filter((pick) => !keys.has(pick));
    const tappable = words.length < next.size;
    const sent = [...this.#sent].map(inWords);
    const asked = prompt(path, keys, tappable, sent, this.#picking.prompt(keys));
    const names = this.#table.state?.seats.map(({ name }) => name) ?? [];
    /** @param {string} word */
    const label = (word) => (names.includes(word) ? word : capitalized(word));
    const pictured =
      this.#table.state?.scene.buttons.filter(({ key }) => words.includes(key)) ?? [];
    const rose = pictured.filter(({ row }) => row !== null);
    /** @param {string} word */
    const offer = (word) => {
      const picture = this.board.picture(word);
      const look = starting ? "primary big" : path.length || !tappable ? "primary" : "";
      const made = button(
        starting ? "I’m ready" : label(word),
        (e) => this.#pick(word, e.timeStamp),
        {
          class: picture ? "pictured" : look,
        },
      );
      if (picture) made.prepend(picture);
      return made;
    };
    const hadFocus = this.bar.contains(focused(this.bar));
    fill(this.bar, [path, words, complete, tappable, asked, starting, pictured], () => [
      h("span", { class: "prompt" }, asked),
      rose.length > 0 &&
        h("div", { class: "rose" }, ...rose.map((at) => placed(offer(at.key), at))),
      ...words.filter((word) => !rose.some(({ key }) => key === word)).map(offer),
      ...complete.map((choice) =>
        button(inWords(choice), (event) => this.#play(choice, event.timeStamp), {
          class: "primary",
        }),
      ),
      path.length > 0 && button("Cancel", () => this.#cancel()),
    ]);
    if (hadFocus && !this.bar.contains(focused(this.bar))) {
      this.board.element.focus({ preventScroll: true });
    }
  }
}

/**
 * A button of a compass rose. Its picture and its place say all, so its words are not shown.
 * @param {HTMLElement} element
 * @param {Button} at
 */
function placed(element, { column, row }) {
  element.style.gridArea = `${(row ?? 0) + 1} / ${(column ?? 0) + 1}`;
  element.title = element.lastChild?.textContent ?? "";
  element.setAttribute("aria-label", element.title);
  if (element.childElementCount) element.lastChild?.remove();
  return element;
}

/**
 * @param {string[]} path
 * @param {Set<string>} keys
 * @param {boolean} tappable
 * @param {string[]} sent
 * @param {string} own the game's own words
 */
function prompt(path, keys, tappable, sent, own) {
  if (sent.length && !path.length) return `Sent: ${sent.join(", ")}`;
  const last = path.at(-1);
  // A button that was pressed is gone, so the prompt says which it was.
  if (own) return last === undefined || keys.has(last) ? own : `${capitalized(last)}: ${own}`;
  if (!tappable) return "";
  if (last === undefined) return "Pick an outlined piece.";
  return keys.has(last) ? "Now pick a dashed place." : `${capitalized(last)}: pick a dashed place.`;
}

/**
 * @param {State} state
 * @param {boolean} begun
 */
function whyNot(state, begun) {
  if (isOut(state)) return "You are out of this match.";
  if (awaitsReady(state)) return "Play starts when everyone is ready.";
  if (!state.scene.choices.length)
    return state.real_time ? "You cannot act now." : "It is not your turn.";
  return begun ? "That is not one of the dashed places." : "No move of yours begins there.";
}
