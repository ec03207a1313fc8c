// After the end: play again, or step back and forth through the match.

/** @import { Frame, State } from "../common/types.js" */
/** @import { Table } from "./table.js" */
import { dialog } from "../common/dialog.js";
import { button, fill, form, h } from "../common/dom.js";
import { optionFields } from "../common/options.js";
import { stepper } from "./review.js";
import { hasEnded } from "./words.js";

export class Ending {
  element = h("div", { class: "ending" });
  /**
   * The moment under review, or null for the present.
   * @type {Frame | null}
   */
  frame = null;
  #table;
  #changed;
  #failed;

  /**
   * @param {Table} table
   * @param {() => void} changed
   * @param {(problem: unknown) => void} failed
   */
  constructor(table, changed, failed) {
    this.#table = table;
    this.#changed = changed;
    this.#failed = failed;
  }

  /** @param {State} state */
  show(state) {
    const mayRestart = state.seat !== null || state.maker;
    fill(this.element, [hasEnded(state), state.match, mayRestart], () => {
      this.frame = null;
      if (!hasEnded(state)) return [];
      const again = () => this.#table.playAgain({}).catch(this.#failed);
      const change = () => this.#changeOptions(state).catch(this.#failed);
      /** @param {Frame} frame */
      const review = (frame) => {
        this.frame = frame.frame === frame.frames - 1 ? null : frame;
        this.#changed();
      };
      return [
        mayRestart &&
          h(
            "div",
            { class: "buttons" },
            button("Play again", again, { class: "primary" }),
            button("Change options", change),
          ),
        stepper(this.#table, state.match, review, this.#failed),
      ];
    });
  }

  /** @param {State} state */
  async #changeOptions(state) {
    const options = optionFields(await this.#table.rulebook(), state.view.options);
    const submit = async () => {
      await this.#table.playAgain(options.read());
      shown.close();
    };
    const fields = options.fields.length ? options.fields : [h("p", {}, "This game has none.")];
    const shown = dialog(
      this.element,
      "Options",
      form({}, submit, ...fields, h("button", { class: "primary" }, "Play again")),
    );
  }
}
