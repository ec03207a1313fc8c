// Modal dialogs. On our own pages, the browser's Back closes them.

/** @import { Child } from "./dom.js" */
import { button, h } from "./dom.js";

/** @type {Set<HTMLDialogElement>} */
const open = new Set();
let ownsHistory = false;
let goingBack = false;

/**
 * Opens a dialog inside `parent`. It removes itself when closed.
 * @param {Element} parent
 * @param {string} title
 * @param {Child[]} children
 */
export function dialog(parent, title, ...children) {
  const close = button("✕", () => element.close(), { class: "quiet", "aria-label": "Close" });
  const element = h(
    "dialog",
    { "aria-label": title },
    h("div", { class: "dialog-head" }, h("h2", {}, title), close),
    h("div", { class: "dialog-body" }, ...children),
  );
  element.addEventListener("close", () => {
    element.remove();
    open.delete(element);
    syncHistory();
  });
  element.addEventListener("mousedown", (event) => event.target === element && element.close());
  parent.append(element);
  element.showModal();
  open.add(element);
  syncHistory();
  return element;
}

/**
 * Whether the player still wants to do something, after a warning.
 * @param {Element} parent
 * @param {string} warning
 * @returns {Promise<boolean>}
 */
export function areYouSure(parent, warning) {
  const shown = dialog(
    parent,
    "Are you sure?",
    h("p", {}, warning),
    h(
      "div",
      { class: "buttons" },
      button("Think again", () => shown.close(), { class: "primary", autofocus: true }),
      button("Do it anyway", () => shown.close("yes"), { class: "danger" }),
    ),
  );
  return new Promise((done) => shown.addEventListener("close", () => done(!!shown.returnValue)));
}

/** Not for a table in another's page, whose history is theirs. */
export function closeOnBack() {
  ownsHistory = true;
  addEventListener("popstate", () => {
    const wasOurs = goingBack;
    goingBack = false;
    if (wasOurs) syncHistory();
    else for (const each of open) each.close();
  });
}

/** The history has one entry more for as long as any dialog is open. */
function syncHistory() {
  if (!ownsHistory || goingBack || open.size > 0 === Boolean(history.state?.dialog)) return;
  goingBack = !open.size;
  if (goingBack) history.back();
  else history.pushState({ dialog: true }, "");
}
