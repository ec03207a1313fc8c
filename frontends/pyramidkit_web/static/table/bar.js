// Under the board: what has been picked, what to pick next, and the picks that are buttons.

/** @import { Button, Choice, State } from "../common/types.js" */
/** @import { Board } from "./board.js" */
/** @import { Picking } from "./picking.js" */
import { button, fill, focused, h } from "../common/dom.js";
import { awaitsReady, inWords } from "./words.js";

/**
 * @typedef {object} Presses
 * @property {(pick: string, when: number) => void} pick
 * @property {(choice: Choice, when: number) => void} play
 * @property {() => void} back
 * @property {() => void} cancel
 */

export class Bar {
  #picked = h("b", { class: "picked" });
  #prompt = h("span", { class: "prompt" });
  #buttons = h("div", { class: "offers" });
  element = h(
    "div",
    { class: "bar", role: "group", "aria-label": "Your actions" },
    h("p", { "aria-live": "polite" }, this.#picked, " ", this.#prompt),
    this.#buttons,
  );
  #board;
  #on;

  /**
   * @param {Board} board
   * @param {Presses} on
   */
  constructor(board, on) {
    this.#board = board;
    this.#on = on;
  }

  /**
   * @param {State} state
   * @param {Picking} picking
   * @param {Choice[]} sent what the server has yet to answer
   * @param {string[]} hinted
   */
  show(state, picking, sent, hinted) {
    const { path, next, complete } = picking;
    const { keys } = this.#board;
    const names = state.seats.map(({ name }) => name);
    /** @param {string} pick */
    const called = (pick) => (names.includes(pick) ? pick : this.#board.called(pick));
    this.#picked.textContent = path.map((pick) => `${called(pick)} ›`).join(" ");
    const waiting = sent.length && !path.length ? `Sent: ${sent.map(inWords).join(", ")}` : "";
    this.#prompt.textContent = waiting || picking.prompt(keys) || plainPrompt(picking, keys);

    // A second tap on the board lets go, so a pick that is needed twice gets a button.
    const words = [...next].filter((pick) => !keys.has(pick) || path.includes(pick));
    const rose = state.scene.buttons.filter(({ key, row }) => row !== null && words.includes(key));
    const starting = awaitsReady(state);
    const urged = path.length > 0 || words.length === next.size;
    /** @param {string} word */
    const offer = (word) => {
      const picture = this.#board.picture(word);
      const label = starting ? "I’m ready" : called(word) + (keys.has(word) ? " again" : "");
      const look = picture
        ? "pictured"
        : starting
          ? "primary big"
          : urged && !keys.has(word)
            ? "primary"
            : "";
      const made = button(label, (event) => this.#on.pick(word, event.timeStamp), { class: look });
      made.dataset.pick = word;
      if (picture) made.prepend(picture);
      return made;
    };
    const hadFocus = this.element.contains(focused(this.element));
    fill(this.#buttons, [path, words, complete, starting, rose], () => [
      rose.length > 0 &&
        h("div", { class: "rose" }, ...rose.map((at) => placed(offer(at.key), at))),
      ...words.filter((word) => !rose.some(({ key }) => key === word)).map(offer),
      ...complete.map((choice) =>
        button(inWords(choice), (event) => this.#on.play(choice, event.timeStamp), {
          class: "primary",
        }),
      ),
      path.length > 1 && button("Back", this.#on.back),
      path.length > 0 && button("Cancel", this.#on.cancel),
    ]);
    for (const each of this.#buttons.querySelectorAll("button")) {
      each.classList.toggle("hinted", hinted.includes(each.dataset.pick ?? ""));
    }
    if (hadFocus && !this.element.contains(focused(this.element))) {
      this.#board.element.focus({ preventScroll: true });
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
 * For a game that has no words of its own.
 * @param {Picking} picking
 * @param {Set<string>} keys
 */
function plainPrompt({ next, path }, keys) {
  if (next.size === 1 && next.has("pass")) return "You have no move.";
  if (![...next].some((pick) => keys.has(pick))) return "";
  return path.length ? "Now pick a dashed place." : "Pick an outlined piece.";
}
