/** @typedef {Node | string | false | null | undefined} Child */

/** A second tap within this time is half of a double tap. */
export const BOUNCE_MS = 350;

/**
 * An element. Strings become text nodes, so nothing that a player typed can turn into markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined>} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return children.flatMap((child) => (child ? [child] : []));
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} action
 * @param {Record<string, string | boolean>} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * A form that is handled here, and that cannot be sent twice at once or by a double tap.
 * @param {Record<string, string>} attributes
 * @param {() => unknown} submit
 * @param {Child[]} children
 */
export function form(attributes, submit, ...children) {
  const error = h("p", { class: "error", role: "alert" });
  const element = h("form", attributes, ...children, error);
  let busy = false;
  // A browser cannot point at a bad value that is folded away.
  element.addEventListener("invalid", unfold, { capture: true });
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    error.textContent = "";
    const settled = new Promise((done) => setTimeout(done, BOUNCE_MS));
    try {
      await submit();
      await settled;
    } catch (problem) {
      error.textContent = explain(problem);
      error.scrollIntoView({ block: "nearest" });
    }
    busy = false;
  });
  return element;
}

/** @param {Event} event */
function unfold({ target }) {
  if (target instanceof Element) target.closest("details")?.setAttribute("open", "");
}

/**
 * A control under its label.
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Rebuilds an element's children only if `facts` have changed, so that a press, a focus or
 * half-typed text outlives the states that do not concern it.
 * @param {Element} element
 * @param {unknown} facts
 * @param {() => Child[]} build
 */
export function fill(element, facts, build) {
  const key = JSON.stringify(facts);
  if (shown.get(element) === key) return;
  shown.set(element, key);
  element.replaceChildren(...present(build()));
}

/**
 * Markup that the server has drawn and escaped: a scene or the rules.
 * @param {string} markup
 */
export function parse(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  return template.content;
}

/**
 * A picture of its own, made of copies of some parts of a scene's.
 * @param {string} viewBox
 * @param {Iterable<Node>} parts
 */
export function excerpt(viewBox, parts) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("class", "excerpt");
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("aria-hidden", "true");
  svg.append(...Array.from(parts, (part) => part.cloneNode(true)));
  return svg;
}

/**
 * The focused element of the page or shadow tree that holds `node`.
 * @param {Node} node
 */
export function focused(node) {
  return /** @type {Document | ShadowRoot} */ (node.getRootNode()).activeElement;
}

/**
 * The middle of an element on the screen.
 * @param {Element} element
 * @returns {[number, number]}
 */
export function middle(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {unknown} problem */
export function explain(problem) {
  const text = capitalized(problem instanceof Error ? problem.message : String(problem));
  return /[.?!]$/.test(text) ? text : `${text}.`;
}
