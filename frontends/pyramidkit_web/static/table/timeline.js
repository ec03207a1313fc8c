// After a match in real time: who acted when.

/** @import { State, Step } from "../common/types.js" */
/** @import { Table } from "./table.js" */
import { fill, h } from "../common/dom.js";
import { isMove } from "./log.js";

/** @typedef {{seat: number, action?: string, at?: number}} Recorded */

export class Timeline {
  element = h("div", { class: "timeline" });
  #table;
  #board;

  /**
   * @param {Table} table
   * @param {Element} board
   */
  constructor(table, board) {
    this.#table = table;
    this.#board = board;
  }

  /** @param {State} state */
  show(state) {
    const wanted = state.real_time && state.status === "over";
    fill(this.element, [wanted, state.match], () => {
      const lanes = h("div", { role: "group", "aria-label": "Who played when" });
      // The times are in the record alone, as in play they would be a clock to count by.
      if (wanted) this.#draw(lanes, state).catch(() => lanes.remove());
      return [wanted && lanes];
    });
  }

  /**
   * @param {HTMLElement} lanes
   * @param {State} state
   */
  async #draw(lanes, state) {
    const told = this.#table.history.filter(isMove);
    /** @type {{steps: Recorded[]}} */
    const { steps } = await this.#table.ask("GET", `record?match=${state.match}`);
    const all = steps
      .filter(({ action }) => action)
      .map((step, n) => ({ at: 0, ...step, told: told[n] }));
    const start = all.findLast(({ action }) => action === "ready")?.at ?? 0;
    const plays = all.filter(({ action }) => action !== "ready");
    const [last, before] = [plays.at(-1), plays.at(-2)];
    if (!last) return;
    const length = Math.max(last.at - start, 0.1);
    for (const { seat, name } of state.seats) {
      const own = plays.filter((play) => play.seat === seat);
      const marks = own.map(({ at, told }) => this.#mark(told, at - start, length));
      lanes.append(h("bdi", {}, name), h("div", { class: "lane" }, ...marks));
    }
    const gap = (last.at - (before?.at ?? start)).toFixed(1);
    lanes.append(
      h("small", {}, `${length.toFixed(1)} s in all, and ${gap} s before the last play`),
    );
  }

  /**
   * It takes the color of the piece that the action names, if that is in the picture.
   * @param {Step} step
   * @param {number} at
   * @param {number} length
   */
  #mark({ action, events }, at, length) {
    const title = `${at.toFixed(1)} s: ${events[0].text}`;
    const mark = h("i", { role: "img", title, "aria-label": title });
    const look = CSS.escape(`pyramid ${action?.split(" ").at(-1)}`);
    const body = this.#board.querySelector(`[data-look=${look}] path`);
    mark.style.left = `${(100 * at) / length}%`;
    mark.style.background = body?.getAttribute("fill") ?? "";
    return mark;
  }
}
