// <pyramidkit-table src="BASE/t/ID">: a live table, kept apart from the page's own styles.
/** @import { Watcher } from "./table.js" */
import { h } from "../common/dom.js";
import { moveIn, tokenIn } from "../common/keys.js";
import { Screen } from "./screen.js";
import { Table } from "./table.js";

/** @param {string} link */
function read(link) {
  const { origin, pathname } = h("a", { href: link });
  const [, prefix, id] = pathname.match(/^(.*)\/t\/([^/]+)\/?$/) ?? [];
  if (!id || !origin.startsWith("http")) return null;
  return (/** @type {Watcher} */ watcher) => {
    const token = tokenIn(link);
    if (token) moveIn(`${origin}${prefix}/api/tables/${id}`, token);
    return new Table(origin + prefix, id, watcher);
  };
}

export class TableElement extends HTMLElement {
  static observedAttributes = ["src"];
  /**
   * In place of `src`, for a table that no server holds.
   * @type {((watcher: Watcher) => Table) | null}
   */
  open = null;

  #root = this.attachShadow({ mode: "open" });
  #mistake = this.#root.appendChild(
    h(
      "p",
      { class: "card", hidden: true },
      "The src of a table must be its link, ending in /t/ID.",
    ),
  );
  /** @type {Screen | null} */
  #screen = null;
  /** The pieces are laid out for the room there is, which is known once the styles are in. */
  #styled = Promise.all(
    ["base", "table", "board", "dock", "seats"].map((name) => this.#style(name)),
  );

  /** @param {string} name */
  #style(name) {
    const href = new URL(`../styles/${name}.css`, import.meta.url).href;
    const link = this.#root.appendChild(h("link", { rel: "stylesheet", href }));
    return new Promise((done) => {
      for (const type of ["load", "error"]) link.addEventListener(type, done);
    });
  }

  connectedCallback() {
    this.#restart();
  }

  disconnectedCallback() {
    this.#restart();
  }

  attributeChangedCallback() {
    this.#restart();
  }

  /** Several reasons to restart may come at once; only the last one opens a table. */
  #restarts = 0;

  async #restart() {
    const mine = ++this.#restarts;
    this.#screen?.close();
    this.#screen = null;
    await this.#styled;
    const src = this.getAttribute("src");
    if (mine !== this.#restarts || !this.isConnected || !(src || this.open)) return;
    const open = src ? read(src) : this.open;
    this.#mistake.hidden = open !== null;
    if (!open) return;
    this.#screen = new Screen(this.#root, open, (name, detail) => {
      const init = { detail, bubbles: true, composed: true };
      this.dispatchEvent(new CustomEvent(`pyramidkit-${name}`, init));
    });
  }
}

if (!customElements.get("pyramidkit-table"))
  customElements.define("pyramidkit-table", TableElement);
