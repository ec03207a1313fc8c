import { h, parse } from "../common/dom.js";

const SPAN = 250;
const NEARLY_IN_SIGHT = { rootMargin: "200px" };

/**
 * A close-up of a game. It is inline rather than an image, to take on the page's colors.
 * @param {string} url the game's route
 */
export function preview(url) {
  const frame = h("div", { class: "preview", "aria-hidden": "true" });
  const load = async () => {
    const answer = await fetch(`${url}/preview.svg?width=320`);
    if (answer.ok) frame.append(parse(await answer.text()));
    closeIn(frame);
  };
  const watcher = new IntersectionObserver((entries) => {
    if (!entries.some((each) => each.isIntersecting)) return;
    watcher.disconnect();
    load().catch(() => {}); // a card is fine without it
  }, NEARLY_IN_SIGHT);
  watcher.observe(frame);
  return frame;
}

/**
 * Shows the part of the picture around the middle of its pyramids.
 * @param {HTMLElement} frame
 */
function closeIn(frame) {
  const svg = frame.querySelector("svg");
  const pyramids = [...frame.querySelectorAll('[data-look^="pyramid"]')];
  const toPicture = svg?.getScreenCTM()?.inverse();
  if (!svg || !toPicture || !pyramids.length) return;
  const heights = pyramids.map((each) => {
    const { x, y, height } = each.getBoundingClientRect();
    return new DOMPoint(x, y + height / 2).matrixTransform(toPicture).y;
  });
  const middle = heights.reduce((sum, y) => sum + y) / heights.length;
  const box = svg.viewBox.baseVal;
  if (box.height < SPAN) return;
  box.y = Math.min(Math.max(middle - SPAN / 2, 0), box.height - SPAN);
  box.height = SPAN;
  svg.setAttribute("preserveAspectRatio", "xMidYMid slice");
}
