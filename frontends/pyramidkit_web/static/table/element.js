// <pyramidkit-table src="BASE/t/ID">: a live table, kept apart from the page's own styles.
import { h } from "../common/dom.js";
import { moveIn, tokenIn } from "../common/keys.js";
import { Screen } from "./screen.js";

/** @param {string} link */
function read(link) {
  const { origin, pathname } = h("a", { href: link });
  const [, prefix, id] = pathname.match(/^(.*)\/t\/([^/]+)\/?$/) ?? [];
  return id && origin.startsWith("http") ? { base: origin + prefix, id } : null;
}

class TableElement extends HTMLElement {
  static observedAttributes = ["src"];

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
    if (mine !== this.#restarts || !this.isConnected || !src) return;
    const address = read(src);
    this.#mistake.hidden = address !== null;
    if (!address) return;
    const token = tokenIn(src);
    if (token) moveIn(`${address.base}/api/tables/${address.id}`, token);
    this.#screen = new Screen(this.#root, address, (name, detail) => {
      const init = { detail, bubbles: true, composed: true };
      this.dispatchEvent(new CustomEvent(`pyramidkit-${name}`, init));
    });
  }
}

if (!customElements.get("pyramidkit-table"))
  customElements.define("pyramidkit-table", TableElement);
