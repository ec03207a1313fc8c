// After the end: play again, or step back and forth through the match.

/** @import { Frame, State } from "../common/types.js" */
/** @import { Table } from "./table.js" */
import { button, dialog, fill, form, h } from "../common/dom.js";
import { optionFields } from "../common/options.js";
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
      return [
        mayRestart &&
          h(
            "div",
            { class: "buttons" },
            button("Play again", again, { class: "primary" }),
            button("Change options", change),
          ),
        this.#stepper(),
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

  #stepper() {
    const slider = h("input", { type: "range", max: 0, "aria-label": "Moment of the match" });
    const count = h("span", { class: "count" });
    const counted = this.#table.frame(0).then(({ frames }) => {
      slider.max = String(frames - 1);
      slider.value = slider.max;
      count.textContent = `${slider.max}/${slider.max}`;
    });
    counted.catch(this.#failed);
    let loading = false;
    // One request at a time, always for where the slider is now, however fast it is dragged.
    const follow = async () => {
      count.textContent = `${slider.value}/${slider.max}`;
      if (loading) return;
      loading = true;
      const wanted = slider.value;
      try {
        const frame = wanted === slider.max ? null : await this.#table.frame(Number(wanted));
        if (!slider.isConnected) return;
        this.frame = frame;
        this.#changed();
      } catch (problem) {
        this.#failed(problem);
      }
      loading = false;
      if (slider.value !== wanted) follow();
    };
    slider.addEventListener("input", follow);
    /** @param {number} by */
    const step = (by) => async () => {
      await counted;
      slider.value = String(Number(slider.value) + by);
      follow();
    };
    return h(
      "div",
      { class: "stepper", role: "group", "aria-label": "Review the match" },
      button("‹", step(-1), { "aria-label": "Step back" }),
      slider,
      button("›", step(1), { "aria-label": "Step forward" }),
      count,
    );
  }
}
