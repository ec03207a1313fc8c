// Shows the server's picture of a scene, and makes its frames answer to touch, mouse and keys.

/** @import { Picking } from "./picking.js" */
import { BOUNCE_MS, capitalized, excerpt, focused, h, middle, parse } from "../common/dom.js";
import { drawArrow } from "./arrow.js";
import { Closeup } from "./closeup.js";
import { places, slide } from "./motion.js";

const SMALLEST_SCALE = 0.5;
const SLIP_PX = 14;
const HOLD_MS = 500;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @typedef {{keys: string[], x: number, y: number, when: number, height?: number}} Press */

export class Board {
  element = h("div", { class: "board", tabindex: -1 });
  closeup = new Closeup();
  #svg = "";
  #holding = 0;
  #tap;
  /** @type {Press | null} */
  #press = null;
  /**
   * The last tap, and whether the picture has changed since.
   * @type {(Press & {redrawn?: boolean}) | null}
   */
  #last = null;

  /**
   * @param {(keys: string[], when: number, bounced?: boolean) => void} tap gets the keys there,
   *   topmost first, and whether the picture changed between the halves of a double tap
   */
  constructor(tap) {
    this.#tap = tap;
    // A click is lost if the picture is redrawn under the finger, as it often is in real time.
    // So a tap is what was there when the finger came down.
    this.element.addEventListener("pointerdown", (event) => this.#down(event));
    this.element.addEventListener("pointerup", (event) => this.#up(event));
    this.element.addEventListener("click", (event) => {
      // Assistive tools click without a pointer.
      const key = keyOf(event.target);
      if (key && !this.#press) tap([key], event.timeStamp);
      this.#press = null;
    });
    this.element.addEventListener("pointercancel", () => clearTimeout(this.#holding));
    this.element.addEventListener("contextmenu", (event) => {
      if (this.enlarge(this.#keysAt(event))) event.preventDefault();
    });
    this.element.addEventListener("keydown", (event) => this.#key(event));
  }

  /** @returns {SVGElement[]} */
  get #frames() {
    return Array.from(this.element.querySelectorAll("[data-key]"), (each) => {
      return /** @type {SVGElement} */ (each);
    });
  }

  get #buttons() {
    return this.#frames.filter((frame) => frame.hasAttribute("tabindex"));
  }

  /** The picks that mean tapping something here. */
  get keys() {
    return new Set(this.#frames.map(keyOf));
  }

  /**
   * A pick in words: a place by its name, and a piece by what it is.
   * @param {string} pick
   */
  called(pick) {
    const label = this.#part("data-key", [pick])?.getAttribute("aria-label");
    if (label?.includes(":")) return label.replace(/( \(.*\))?:.*/, "");
    return capitalized(label?.replace(/^\d+ of (?=\S+ )| \(.*\)$/g, "") ?? pick);
  }

  /**
   * The badge that a seat's pieces have on the board, if they have one.
   * @param {number} seat
   */
  sample(seat) {
    const badge = this.#part("data-token", [String(seat)]);
    const size = Number(badge?.firstElementChild?.getAttribute("width"));
    return badge && excerpt(`0 0 ${size} ${size}`, badge.childNodes);
  }

  /**
   * The picture for a button, if it has one.
   * @param {string} pick
   */
  picture(pick) {
    const drawn = this.#part("data-button", [pick]);
    return drawn && excerpt(drawn.dataset.box ?? "", drawn.childNodes);
  }

  /**
   * Shows the stack on one of some places enlarged, and says whether there is one.
   * @param {string[]} keys
   */
  enlarge(keys) {
    const stack = this.#part("data-stack", keys);
    if (stack) this.closeup.show(stack);
    return Boolean(stack);
  }

  /**
   * @param {string} attribute
   * @param {string[]} values
   */
  #part(attribute, values) {
    const parts = /** @type {SVGGElement[]} */ ([
      ...this.element.querySelectorAll(`[${attribute}]`),
    ]);
    return parts.find((each) => values.includes(each.getAttribute(attribute) ?? ""));
  }

  /** @param {string} svg */
  show(svg) {
    if (svg === this.#svg) return;
    this.closeup.hide();
    const [before, key] = [places(this.element), keyOf(focused(this.element))];
    const hadFocus = this.element.contains(focused(this.element));
    this.#svg = svg;
    if (this.#last) this.#last.redrawn = true;
    this.element.replaceChildren(parse(svg));
    // The styles shrink a picture to fit the screen, but it must stay large enough for a finger.
    const picture = this.element.querySelector("svg");
    const least = (picture?.viewBox.baseVal.height ?? 0) * SMALLEST_SCALE;
    this.element.style.setProperty("--least", `${least}px`);
    slide(before, places(this.element));
    if (!hadFocus) return;
    const same = this.#frames.find((frame) => keyOf(frame) === key);
    same?.setAttribute("tabindex", "0");
    (same ?? this.element).focus({ preventScroll: true });
  }

  /**
   * Marks what may be picked, what has been, what waits for the server's answer, and a hint.
   * @param {Picking} picking
   * @param {string[]} sent
   * @param {string[]} hinted
   */
  mark(picking, sent, hinted) {
    const { path, next } = picking;
    for (const frame of this.#frames) {
      const key = keyOf(frame);
      const live = next.has(key) || path.includes(key);
      if (!live && frame === focused(frame)) this.element.focus({ preventScroll: true });
      frame.classList.toggle("open", next.has(key) && !path.length);
      frame.classList.toggle("target", next.has(key) && path.length > 0);
      frame.classList.toggle("picked", path.includes(key));
      frame.classList.toggle("sent", sent.includes(key));
      frame.classList.toggle("hinted", hinted.includes(key));
      frame.setAttribute("role", live ? "button" : "img");
      if (live) frame.setAttribute("tabindex", "0");
      else frame.removeAttribute("tabindex");
      if (path.includes(key)) frame.setAttribute("aria-pressed", "true");
      else frame.removeAttribute("aria-pressed");
    }
    const stops = hinted.flatMap((pick) => this.#part("data-key", [pick]) ?? []);
    drawArrow(this.element.querySelector("svg"), stops);
  }

  /**
   * Notes a tap on a button, as the board may lie there by the second half of a double tap.
   * @param {PointerEvent} event
   */
  tappedBeside({ clientX: x, clientY: y, timeStamp: when }) {
    this.#last = { keys: [], x, y, when, redrawn: true };
  }

  /** Moves the focus to the first thing that may be picked next, if there is one. */
  focusNext() {
    const next = this.#buttons.find((frame) => frame.matches(".open, .target"));
    next?.focus();
    return Boolean(next);
  }

  /** Scrolls to the places that may be picked next, if none of them is in sight. */
  revealTargets() {
    const targets = this.#frames.filter((frame) => frame.matches(".target"));
    if (!targets.length) return;
    const bottom = innerHeight - Number.parseFloat(getComputedStyle(targets[0]).scrollMarginBottom);
    const seen = targets.some((frame) => middle(frame)[1] > 0 && middle(frame)[1] < bottom);
    if (!seen) targets.at(-1)?.scrollIntoView({ block: "nearest" });
  }

  /** @param {MouseEvent} event */
  #keysAt({ clientX: x, clientY: y }) {
    const root = /** @type {ShadowRoot} */ (this.element.getRootNode());
    return root.elementsFromPoint(x, y).flatMap((each) => keyOf(each) || []);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { clientX: x, clientY: y, timeStamp: when, button, pointerType } = event;
    this.closeup.hide();
    clearTimeout(this.#holding);
    const keys = this.#keysAt(event);
    this.#press = button === 0 ? { keys, x, y, when } : null;
    if (pointerType !== "mouse") this.#holding = setTimeout(() => this.enlarge(keys), HOLD_MS);
  }

  /** @param {PointerEvent} event */
  #up({ clientX: x, clientY: y, timeStamp: when, button, pointerType }) {
    const [press, last] = [this.#press, this.#last];
    clearTimeout(this.#holding);
    if (button !== 0 || !press || Math.hypot(x - press.x, y - press.y) > SLIP_PX) return;
    // A finger that is held on a stack only looks at it.
    const held = pointerType !== "mouse" && when - press.when >= HOLD_MS;
    if (held && this.enlarge(press.keys)) return;
    this.closeup.hide();
    const again = last && Math.hypot(x - last.x, y - last.y) < SLIP_PX;
    const twice = again && press.when - last.when < BOUNCE_MS ? last : null;
    const height = this.element.clientHeight;
    // The first half of a double tap may have brought buttons, for which the picture gave way.
    if (twice?.height && twice.height !== height) return;
    this.#last = { ...press, when, height };
    this.#tap(press.keys, when, Boolean(twice?.redrawn));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const key = keyOf(event.target);
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    this.closeup.hide();
    if (event.key === "+" && key) this.enlarge([key]);
    else if (event.key === "Enter" || event.key === " ") {
      if (!key) this.focusNext();
      else if (!event.repeat) this.#tap([key], event.timeStamp);
    } else if (event.key in ARROWS && this.#buttons.length) {
      if (key) this.#toward(/** @type {Element} */ (event.target), ARROWS[event.key])?.focus();
      else this.focusNext();
    } else return;
    event.preventDefault();
  }

  /**
   * The nearest button in a direction, with a liking for those straight ahead.
   * @param {Element} from
   * @param {[number, number]} direction
   */
  #toward(from, [right, down]) {
    const [x, y] = middle(from);
    const ahead = this.#buttons.flatMap((frame) => {
      const [dx, dy] = [middle(frame)[0] - x, middle(frame)[1] - y];
      const along = dx * right + dy * down;
      return along > 2 ? [{ frame, cost: along + 3 * Math.abs(dx * down - dy * right) }] : [];
    });
    return ahead.sort((one, other) => one.cost - other.cost)[0]?.frame;
  }
}

/** @param {EventTarget | null} target */
function keyOf(target) {
  return (target instanceof Element && target.getAttribute("data-key")) || "";
}
