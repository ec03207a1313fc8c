// The words under the picture: the last move, or before the first one what the game is about.

/** @import { Game, Scene } from "../common/types.js" */
import { button, fill, h } from "../common/dom.js";

export class Caption {
  #notes = h("span");
  #aim = h("span", { class: "aim" });
  #move = h("span", { class: "move" });
  #lines = h("p", { class: "last" }, this.#notes, this.#aim, this.#move);
  element = h("div", { class: "caption" }, this.#lines);
  /** @type {string[]} */
  #steps = [];
  #showRules;

  /** @param {() => void} showRules */
  constructor(showRules) {
    this.#showRules = showRules;
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  /**
   * @param {Scene} scene
   * @param {string[]} lastMove
   */
  show({ notes }, lastMove) {
    fill(this.#notes, notes, () => notes.map(({ label, text }) => h("b", {}, `${label}: ${text}`)));
    this.#steps = lastMove;
    this.#fit();
  }

  /** Where there is no room for every step, the earlier ones give way. */
  #fit() {
    const steps = [...this.#steps];
    this.#move.textContent = steps.join(" · ");
    while (steps.length > 1 && this.#lines.scrollHeight > this.#lines.clientHeight) {
      steps.shift();
      this.#move.textContent = `… ${steps.join(" · ")}`;
    }
  }

  /** @param {Game | null} game none, once play has begun */
  introduce(game) {
    fill(this.#aim, game?.name ?? "", () =>
      game ? [button("How to play", this.#showRules, { class: "link" }), game.summary] : [],
    );
  }
}
