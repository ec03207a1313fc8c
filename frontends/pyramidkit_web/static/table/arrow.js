import { middle } from "../common/dom.js";

const HEAD = 13;

/**
 * Draws a hint's way across the picture, in place of any earlier one.
 * @param {SVGSVGElement | null} picture
 * @param {Element[]} stops
 */
export function drawArrow(picture, stops) {
  picture?.querySelector(".arrow")?.remove();
  if (!picture || stops.length < 2) return;
  const toPicture = picture.getScreenCTM()?.inverse();
  const points = stops.map((each) => new DOMPoint(...middle(each)).matrixTransform(toPicture));
  const [from, to] = points.slice(-2);
  const heading = Math.atan2(to.y - from.y, to.x - from.x);
  const barbs = [0.5, -0.5].map(
    (turn) =>
      `M${to.x} ${to.y}l${-HEAD * Math.cos(heading + turn)} ${-HEAD * Math.sin(heading + turn)}`,
  );
  const arrow = document.createElementNS("http://www.w3.org/2000/svg", "path");
  arrow.setAttribute("class", "arrow");
  arrow.setAttribute("d", `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}${barbs.join("")}`);
  picture.append(arrow);
}
