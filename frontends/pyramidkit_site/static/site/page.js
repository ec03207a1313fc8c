// The page at play/index.html?game=NAME. It may also be given `setup`, or an `example`.

/** @import { Rulebook } from "../common/types.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Launch } from "./engine.js" */
/** @import { AnyTable } from "./local.js" */
import { freshId } from "../common/api.js";
import { closeOnBack, dialog } from "../common/dialog.js";
import { button, explain, h } from "../common/dom.js";
import { howToPlay } from "../common/rules.js";
import { TableElement } from "../table/element.js";
import { Cover } from "./cover.js";
import { Engine, resultOf } from "./engine.js";
import { LocalTable } from "./local.js";
import { setUp } from "./setup.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const query = new URLSearchParams(location.search);
// The address names the match, and the tab keeps it: a reload goes on, and Play starts afresh.
if (!location.hash) history.replaceState(null, "", `#${freshId()}`);
const key = `pyramidkit ${location.href}`;

closeOnBack();
open().catch((problem) => {
  for (const each of document.querySelectorAll("dialog")) each.close();
  const again = button("Try again", () => location.reload(), { class: "primary" });
  showCard("The game could not start", h("p", { role: "alert" }, explain(problem)), again);
});

async function open() {
  const name = query.get("game") ?? "";
  const found = await fetch(`games/${encodeURIComponent(name)}.json`, { cache: "no-cache" });
  if (!found.ok) throw new Error(`this site has no game called “${name}”`);
  /** @type {{game: Rulebook, page: string, launch: Launch}} */
  const { game, page, launch } = await found.json();
  const engine = new Engine(launch, showLoading(game));
  /** @param {object} call */
  const begin = async (call) => {
    resultOf(await engine.call(call));
    showTable(engine, game, page, () => setUp(game, start));
  };
  /** @param {object} setup */
  const start = (setup) => begin({ do: "start", setup });

  const saved = recall();
  if (!saved && query.has("setup")) {
    let started = false;
    const asking = setUp(game, async (setup) => {
      await start(setup);
      started = true;
    });
    await Promise.all([
      engine.ready,
      new Promise((done) => asking.addEventListener("close", done)),
    ]);
    if (started) return;
  }
  await engine.ready;
  const afresh = () => start({ example: query.get("example") });
  if (!saved) return afresh();
  await begin({ do: "resume", saved }).catch(async (problem) => {
    await afresh();
    dialog(document.body, "The earlier match could not go on", h("p", {}, explain(problem)));
  });
}

/**
 * @param {string} title
 * @param {HTMLElement[]} children
 */
function showCard(title, ...children) {
  document.title = title;
  main.replaceChildren(h("div", { class: "card loading" }, h("h1", {}, title), ...children));
}

/** @param {Rulebook} game */
function showLoading(game) {
  const bar = h("progress", { value: 0, "aria-label": "Loading" });
  const words = h("p", { role: "status" }, "Loading the game…");
  showCard(game.title, bar, words, howToPlay(document.body, game));
  return (/** @type {number} */ share) => {
    bar.value = share;
    if (share < 1) return;
    bar.removeAttribute("value");
    words.textContent = "Setting up the table…";
  };
}

/**
 * @param {Engine} engine
 * @param {Rulebook} game
 * @param {string} page the address of the rules
 * @param {() => void} setUpAnother
 */
function showTable(engine, game, page, setUpAnother) {
  const [element, cover] = [new TableElement(), new Cover()];
  element.open = (watcher) => {
    /** @type {AnyTable} */
    const table = new LocalTable(engine, game, watcher, {
      save: remember,
      cover: (name, take) => cover.show(name, take),
      failed: (reason) => dialog(document.body, "The game has failed", h("p", {}, reason)),
    });
    return /** @type {Table} */ (table);
  };
  const back = { slot: "home", href: page, "aria-label": "The rulebook", title: "The rulebook" };
  element.append(
    h("a", back, h("img", { src: "static/icon.svg", alt: "", width: 28, height: 28 })),
    button("New", setUpAnother, { slot: "home", class: "quiet", "aria-label": "New match" }),
  );
  element.addEventListener("pyramidkit-status", (event) => {
    document.title = `${/** @type {CustomEvent} */ (event).detail.text} · ${game.title}`;
  });
  main.replaceChildren(element, cover.element);
}

function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {object} saved */
function remember(saved) {
  try {
    sessionStorage.setItem(key, JSON.stringify(saved));
  } catch {
    // Where a browser refuses storage, the match lasts as long as the page.
  }
}
