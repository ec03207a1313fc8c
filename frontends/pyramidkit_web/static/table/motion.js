// Slides each figure from where it was in the last picture. Pieces have no identity, so a figure
// is taken to come from the nearest one that looked the same.

const TIMING = { duration: 260, easing: "cubic-bezier(.3, .7, .3, 1)" };
const ROLL = { rotate: ["-200deg", "0deg"], opacity: [0, 1], easing: "ease-out" };
const ROLL_MS = 500;

/** @typedef {{figure: SVGGElement, look: string, x: number, y: number}} Place */

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Where the figures are, measured from the middle of the board's top edge.
 * @param {Element} board
 * @returns {Place[]}
 */
export function places(board) {
  if (prefersStillness()) return [];
  const origin = board.getBoundingClientRect();
  const figures = /** @type {NodeListOf<SVGGElement>} */ (board.querySelectorAll(".pk-figure"));
  return Array.from(figures, (figure) => {
    const box = figure.getBoundingClientRect();
    const x = box.x + box.width / 2 - origin.x - origin.width / 2;
    return { figure, look: figure.dataset.look ?? "", x, y: box.bottom - origin.y };
  });
}

/**
 * @param {Place[]} before
 * @param {Place[]} after
 */
export function slide(before, after) {
  if (!before.length) return;
  const [gone, come] = [new Set(before), new Set(after)];
  const pairs = after
    .flatMap((to) => before.flatMap((from) => (from.look === to.look ? [{ from, to }] : [])))
    .map((pair) => ({ ...pair, far: Math.hypot(pair.from.x - pair.to.x, pair.from.y - pair.to.y) }))
    .sort((one, other) => one.far - other.far);
  /** @type {[Place | undefined, Place][]} */
  const moves = [];
  for (const { from, to, far } of pairs) {
    if (!gone.has(from) || !come.has(to)) continue;
    gone.delete(from);
    come.delete(to);
    if (far > 2) moves.push([from, to]);
  }
  // What is new was hidden until now, or was taken from a heap of its like.
  const hidden = [...gone].find(({ look }) => look.startsWith("hidden"));
  for (const to of come) {
    const heap = before.find(({ look }) => look === to.look.replace(/ \d+$/, ""));
    moves.push([hidden ?? heap, to]);
  }
  const scales = moves.map(([, to]) => to.figure.getScreenCTM()?.a || 1);
  for (const [n, [from, to]] of moves.entries()) {
    const [x, y] = from ? [from.x - to.x, from.y - to.y] : [0, -12];
    const transform = `translate(${x / scales[n]}px, ${y / scales[n]}px)`;
    if (to.look.startsWith("die")) to.figure.animate(ROLL, ROLL_MS);
    else to.figure.animate([{ transform, opacity: from ? 1 : 0, offset: 0 }], TIMING);
  }
}
