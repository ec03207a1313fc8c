// Stepping back and forth through a match that is over.

/** @import { Frame } from "../common/types.js" */
/** @import { Table } from "./table.js" */
import { Problem } from "../common/api.js";
import { dialog } from "../common/dialog.js";
import { button, explain, h, parse } from "../common/dom.js";
import { lastMove } from "./log.js";

const RETRY_MS = 1000;

/**
 * A slider and two buttons. It begins at the end.
 * @param {Table} table
 * @param {number} match
 * @param {(frame: Frame) => void} show
 * @param {(problem: unknown) => void} failed
 */
export function stepper(table, match, show, failed) {
  const slider = h("input", { type: "range", max: 0, "aria-label": "Moment of the match" });
  const count = h("span", { class: "count" });
  /**
   * @param {number} number
   * @returns {Promise<Frame>}
   */
  const frame = (number) =>
    table.frame(match, number).catch(async (problem) => {
      if (problem instanceof Problem && problem.status && problem.status < 429) throw problem;
      await new Promise((done) => setTimeout(done, RETRY_MS));
      if (!slider.isConnected) throw problem;
      return frame(number);
    });
  let loading = false;
  // One request at a time, always for where the slider is now, however fast it is dragged.
  const follow = async () => {
    if (loading) return;
    loading = true;
    const wanted = slider.value;
    const found = await frame(Number(wanted)).finally(() => {
      loading = false;
    });
    if (!slider.isConnected) return;
    count.textContent = `${wanted}/${slider.max}`;
    show(found);
    if (slider.value !== wanted) await follow();
  };
  /** @param {unknown} problem */
  const report = (problem) => slider.isConnected && failed(problem);
  const counted = frame(0).then(({ frames }) => {
    slider.max = String(frames - 1);
    slider.value = slider.max;
  });
  /** @param {number} by */
  const step = (by) => async () => {
    await counted;
    slider.value = String(Number(slider.value) + by);
    await follow().catch(report);
  };
  counted.then(follow).catch(report);
  slider.addEventListener("input", step(0));
  return h(
    "div",
    { class: "stepper", role: "group", "aria-label": "Review the match" },
    button("‹", step(-1), { "aria-label": "Step back" }),
    slider,
    button("›", step(1), { "aria-label": "Step forward" }),
    count,
  );
}

/**
 * @param {Element} parent
 * @param {Table} table
 * @param {number} match
 * @param {number} count as people count, for whom a move that is taken back begins no new match
 */
export function showEarlierMatch(parent, table, match, count) {
  const [picture, words] = [h("div", { class: "earlier" }), h("p", { role: "status" })];
  /** @param {Frame} frame */
  const show = ({ svg, history, scene }) => {
    picture.replaceChildren(parse(svg));
    words.textContent = [...lastMove(history, true), scene.status].join(" · ");
  };
  /** @param {unknown} problem */
  const failed = (problem) => words.replaceChildren(explain(problem));
  dialog(parent, `Match ${count}`, stepper(table, match, show, failed), words, picture);
}
