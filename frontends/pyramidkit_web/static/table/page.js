// The page at BASE/t/ID is the same element that other sites embed.
import { closeOnBack } from "../common/dialog.js";
import { h } from "../common/dom.js";
import { tokenIn } from "../common/keys.js";
import "./element.js";

const table = document.createElement("pyramidkit-table");
const follow = () => {
  table.setAttribute("src", location.origin + location.pathname + location.hash);
  // People pass on what is in the address bar, so a private link must not stay there.
  if (tokenIn(location.hash)) history.replaceState(null, "", location.pathname);
};
follow();
addEventListener("hashchange", () => tokenIn(location.hash) && follow());
table.append(
  h(
    "a",
    { slot: "home", href: "../", "aria-label": "All games", title: "All games" },
    h("img", { src: "../static/icon.svg", alt: "", width: 28, height: 28 }),
  ),
);
table.addEventListener("pyramidkit-status", (event) => {
  const { title, text } = /** @type {CustomEvent} */ (event).detail;
  document.title = `${text} · ${title}`;
});
closeOnBack();
document.querySelector("main")?.append(table);
