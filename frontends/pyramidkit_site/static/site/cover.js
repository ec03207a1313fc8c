// Stands before the table while the screen changes hands. What lies under it has no secrets.
import { button, fill, h } from "../common/dom.js";

export class Cover {
  #body = h("div", { class: "dialog-body" });
  element = h("dialog", { class: "cover", "aria-label": "Pass the screen" }, this.#body);
  #wanted = false;

  constructor() {
    // Escape would leave a table at which nobody can act.
    this.element.addEventListener("close", () => this.#wanted && this.element.showModal());
  }

  /**
   * @param {string | null} name who is to take the screen, if anyone
   * @param {() => void} take
   */
  show(name, take) {
    this.#wanted = name !== null;
    fill(this.#body, name, () => [
      h("h2", {}, "Pass the screen to ", h("bdi", {}, name)),
      h("p", {}, "This game has secrets, so the others should look away."),
      button(`I am ${name}`, take, { class: "primary" }),
    ]);
    if (!this.#wanted) this.element.close();
    else if (!this.element.open) this.element.showModal();
  }
}
