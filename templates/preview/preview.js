import { showForms } from "./actions.js";
import { button, byId, counted, element, pause, reconcile, remark } from "./dom.js";
import { showDetail, showGallery } from "./gallery.js";
import { attempt, order } from "./orders.js";
import { showPages } from "./pages.js";
import { showPlots } from "./plots.js";

const RETRY_MS = 1000;
const TABS = [...document.querySelectorAll("nav a")].map((link) => link.hash.slice(1));
const header = document.querySelector("header");

let state = { title: "pnp", lastSave: { changed: [], removed: [] }, problems: [], decks: [] };
let game = {};
let refused = [];
let tab = null;
const scrolled = {}; // how far, by tab

function showStatus(text, tone) {
  Object.assign(byId("status"), { textContent: text, className: tone });
}

function problemLine({ severity, text, card }) {
  const isAboutTrust = text.includes("--trust") && !game.isTrusted;
  return remark(
    { severity, text },
    card && button("Show", () => showDetail(() => state, card)),
    isAboutTrust && button("Trust this project…", () => byId("trust").showModal()),
  );
}

function showProblems() {
  const of = (severity) => state.problems.filter((each) => each.severity === severity);
  const [errors, warnings] = [of("error"), of("warning")];
  const kept = state.decks.length ? ": showing the last good cards" : "";
  if (errors.length) showStatus(counted(errors.length, "error") + kept, "error");
  else if (state.building) showStatus("Building the files…", "");
  else if (warnings.length) showStatus(`Built, with ${counted(warnings.length, "warning")}`, "warning");
  else if (state.decks.length) showStatus("Up to date", "good");
  reconcile(byId("problems"), [...refused, ...errors], problemLine);
  const [summary, list] = byId("warnings").children;
  byId("warnings").hidden = !warnings.length;
  summary.textContent = counted(warnings.length, "warning");
  reconcile(list, warnings, problemLine);
}

function showRefusal(problems) {
  refused = problems;
  showProblems();
}

function showTable() {
  reconcile(byId("tabletop"), [state.table ?? null], (hash) =>
    hash
      ? element("img", { src: `table?${hash}`, alt: "The table from above" })
      : element("p", { className: "empty" }, "The table appears once the game has been built."));
}

const VIEWS = {
  cards: () => showGallery(() => state),
  print: () => showPages(state),
  table: showTable,
  statistics: () => showPlots(state),
};

function show() {
  const left = tab;
  tab = TABS.find((name) => `#${name}` === location.hash) ?? "cards";
  if (left !== tab) scrolled[left] = scrollY;
  for (const part of document.querySelectorAll("[data-tab]")) part.hidden = part.dataset.tab !== tab;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${tab}` ? "page" : null;
  byId("title").textContent = state.title;
  document.title = `${state.title} · pnp`;
  VIEWS[tab]?.();
  if (left !== tab) scrollTo(0, scrolled[tab] ?? 0);
}

// This also reloads the page if the studio has been started again or has opened another game.
async function showGame() {
  const hadForms = game.hasCards;
  game = { ...(await order("game")), hasCards: state.decks.length > 0 };
  byId("copy").hidden = !game.isBundled;
  byId("folder").title = game.folder ?? "The files that were built";
  const suggestions = { paper: game.papers, deck: state.decks.map(({ id }) => id) };
  if (!hadForms) showForms(game.forms, suggestions, show);
}

async function follow() {
  for (let version = 0; ; ) {
    let answer;
    try {
      const response = await fetch(`state/${version}`);
      if (response.status === 404) return location.reload(); // no game is open now
      answer = await response.json();
      if (answer.state.decks) ({ state } = answer);
      await showGame();
    } catch {
      showStatus("The studio has stopped", "error");
      version = 0;
      await pause(RETRY_MS);
      continue;
    }
    ({ version } = answer);
    showRefusal([]);
    show();
  }
}

history.scrollRestoration = "manual";
addEventListener("hashchange", show);
addEventListener("resize", () => byId("detail").open && show());
addEventListener("keydown", ({ key }) => key === "Escape" && showRefusal([]));
for (const part of [header, byId("document")]) part.addEventListener("input", show);
// A browser takes what lies under the header to be in view.
addEventListener("keyup", ({ key, target }) => {
  const hidden = header.getBoundingClientRect().bottom + 16 - target.getBoundingClientRect().top;
  if (key === "Tab" && target.closest("main") && hidden > 0) scrollBy(0, -hidden);
});
new ResizeObserver(() => document.documentElement.style.setProperty("--header", `${header.offsetHeight}px`)).observe(header);
byId("view").onclick = ({ target }) => (target.ariaExpanded = String(target.ariaExpanded !== "true"));
byId("clear").onclick = () => attempt(() => order("clear-marks"), showRefusal);
byId("folder").onclick = () => attempt(() => order("show-folder"), showRefusal);
byId("copy").onclick = () => (location.href = `start?copy=${encodeURIComponent(game.game)}`);
byId("trust").onsubmit = ({ submitter }) => {
  if (submitter.value === "yes") attempt(() => order("trust"), showRefusal);
};
show();
follow();
