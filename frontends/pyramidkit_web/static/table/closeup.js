// Shows a stack enlarged, with each of its pieces named, beside the place where it stands.

import { capitalized, excerpt, h } from "../common/dom.js";

const WIDEST_PX = 84;
const MARGIN_PX = 6;
const HEADING_PX = 48;

export class Closeup {
  element = h("div", { class: "closeup", role: "status", hidden: true });

  constructor() {
    // Not on a click, as that of the tap which has shown it may land here.
    this.element.addEventListener("pointerup", () => this.hide());
  }

  /** @param {SVGGElement} stack a group of figures, from the bottom up */
  show(stack) {
    const figures = /** @type {SVGGElement[]} */ ([...stack.querySelectorAll(".pk-figure")]);
    const boxes = figures.map((each) => each.getBBox());
    const board = (stack.closest(".board") ?? stack).getBoundingClientRect();
    // One scale for all, so that their sizes can be compared. The buttons must stay in view.
    const scale = Math.min(
      WIDEST_PX / Math.max(...boxes.map(({ width }) => width + 2)),
      (board.height - HEADING_PX) / boxes.reduce((sum, { height }) => sum + height + 2, 0),
    );
    const rows = figures.map((figure, level) => {
      const { x, y, width, height } = boxes[level];
      const picture = excerpt(`${x - 1} ${y - 1} ${width + 2} ${height + 2}`, figure.childNodes);
      picture.style.width = `${(width + 2) * scale}px`;
      return h(
        "li",
        {},
        h("small", {}, String(level + 1)),
        picture,
        h("span", {}, capitalized(figure.dataset.label ?? "")),
      );
    });
    const name = h("strong", {}, stack.dataset.label);
    this.element.replaceChildren(name, h("ul", {}, ...rows.reverse()));
    this.element.hidden = false;
    this.#place(stack.getBoundingClientRect(), board);
  }

  hide() {
    this.element.hidden = true;
  }

  /**
   * On the side that has more room, where the finger is not.
   * @param {DOMRect} stack
   * @param {DOMRect} board
   */
  #place(stack, board) {
    const mat = (this.element.offsetParent ?? this.element).getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height, style } = this.element;
    const toLeft = stack.left - mat.left > mat.right - stack.right;
    const left = toLeft ? stack.left - width - 2 * MARGIN_PX : stack.right + 2 * MARGIN_PX;
    const top = Math.min(stack.top, innerHeight - height - MARGIN_PX, board.bottom - height);
    style.left = `${Math.max(Math.min(left, mat.right - width) - mat.left, 0)}px`;
    style.top = `${Math.max(top, mat.top, MARGIN_PX) - mat.top}px`;
  }
}
