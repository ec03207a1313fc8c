// The words under the picture: the last move, or before the first one what the game is about.

/** @import { Game, Scene } from "../common/types.js" */
import { button, fill, h } from "../common/dom.js";

export class Caption {
  #notes = h("span");
  #aim = h("span", { class: "aim" });
  #move = h("span", { class: "move" });
  element = h(
    "div",
    { class: "caption" },
    h("p", { class: "last" }, this.#notes, this.#aim, this.#move),
  );
  #showRules;

  /** @param {() => void} showRules */
  constructor(showRules) {
    this.#showRules = showRules;
  }

  /**
   * @param {Scene} scene
   * @param {string} lastMove
   */
  show({ notes }, lastMove) {
    fill(this.#notes, notes, () => notes.map(({ label, text }) => h("b", {}, `${label}: ${text}`)));
    this.#move.textContent = lastMove;
  }

  /** @param {Game | null} game none, once play has begun */
  introduce(game) {
    fill(this.#aim, game?.name ?? "", () =>
      game ? [button("How to play", this.#showRules, { class: "link" }), game.summary] : [],
    );
  }
}
