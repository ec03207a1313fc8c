// Passing words: why something was refused, and the start of a real-time match.
import { Problem } from "../common/api.js";
import { button, explain, h } from "../common/dom.js";
import { chime } from "./chime.js";

const SHOWN_MS = 7000;
const GO_MS = 900;

export class Notices {
  element = h("div", { class: "notices", role: "alert" });
  /** It lies over the board, and lets taps through. */
  go = h("div", { class: "go-sign", hidden: true, "aria-hidden": "true" }, "GO!");
  #timer = 0;
  #showRule;

  /** @param {(code: string) => void} showRule */
  constructor(showRule) {
    this.#showRule = showRule;
  }

  /**
   * @param {string} text
   * @param {HTMLElement} [offer]
   */
  say(text, offer) {
    this.clear();
    this.element.append(h("p", {}, text, offer && " ", offer));
    this.#timer = setTimeout(() => this.clear(), SHOWN_MS);
  }

  /** @param {unknown} problem */
  refusal(problem) {
    const byRule = problem instanceof Problem && problem.status === 422;
    const offer = byRule
      ? button("See the rule", () => this.#showRule(problem.code), { class: "link" })
      : undefined;
    this.say(explain(problem), offer);
  }

  clear() {
    clearTimeout(this.#timer);
    this.element.replaceChildren();
  }

  start() {
    this.clear();
    this.go.hidden = false;
    chime();
    setTimeout(() => {
      this.go.hidden = true;
    }, GO_MS);
  }
}
