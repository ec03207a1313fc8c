// The page at BASE/t/ID is the same element that other sites embed.
import { closeOnBack } from "../common/dialog.js";
import { h } from "../common/dom.js";
import "./element.js";

const table = document.createElement("pyramidkit-table");
table.setAttribute("src", location.origin + location.pathname);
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
