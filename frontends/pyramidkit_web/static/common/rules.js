/** @import { Rulebook } from "./types.js" */
import { dialog } from "./dialog.js";
import { button, h, parse } from "./dom.js";

/**
 * Shows a game's rules, scrolled to the rule called `anchor` if they have it.
 * @param {Element} parent
 * @param {Rulebook} game
 * @param {string} [anchor]
 */
export function showRules(parent, game, anchor) {
  const text = h("article", { class: "rules", tabindex: 0 }, parse(game.rules_html));
  text.querySelector("h1")?.remove();
  for (const wide of text.querySelectorAll("table, pre")) wide.setAttribute("tabindex", "0");
  /** @param {string} id */
  const scrollTo = (id) => {
    const rule = text.querySelector(`#${CSS.escape(id)}`);
    text.querySelector(".sought")?.classList.remove("sought");
    rule?.closest("p, li, tr, h2, h3, h4")?.classList.add("sought");
    rule?.scrollIntoView({ block: "center" });
  };
  // Following a link in place would leave the table, or move the page that embeds it.
  for (const link of text.querySelectorAll("a")) {
    const address = link.getAttribute("href") ?? "";
    if (address.startsWith("#")) {
      link.addEventListener("click", (event) => {
        event.preventDefault();
        scrollTo(address.slice(1));
      });
    } else Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
  }
  dialog(parent, `Rules of ${game.title}`, text).classList.add("wide");
  if (anchor) scrollTo(anchor);
}

/**
 * The plugin's short introduction, with a way to the full rules.
 * @param {Element} parent
 * @param {Rulebook} game
 */
export function howToPlay(parent, game) {
  const text = parse(game.how_to_play_html);
  for (const link of text.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  return h(
    "div",
    { class: "how-to-play" },
    h("h3", {}, "How to play"),
    text.textContent?.trim() ? text : h("p", {}, game.summary),
    button("Read the full rules", () => showRules(parent, game), { class: "link" }),
  );
}
