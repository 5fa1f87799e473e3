import { button, byId, counted, element, reconcile, withCode } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const CORNER_RADIUS = 8.5;
const MOST_NAMED = 12;

let openKey = null;
let opener = null; // what had the focus before a card was opened

function guide(shape, inset, name) {
  const { outline } = shape;
  const [width, height] = [shape.width - 2 * inset, shape.height - 2 * inset];
  const corners = [[0.25, 0], [0.75, 0], [1, 0.5], [0.75, 1], [0.25, 1], [0, 0.5]];
  const radius = outline === "rounded" && !inset ? CORNER_RADIUS : 0;
  const [rx, ry] = outline === "circle" ? [width / 2, height / 2] : [radius, radius];
  const node = document.createElementNS(SVG, outline === "hexagon" ? "polygon" : "rect");
  const attributes = outline === "hexagon"
    ? { points: corners.map(([x, y]) => [inset + x * width, inset + y * height]).join(" ") }
    : { x: inset, y: inset, width, height, rx, ry };
  for (const entry of Object.entries({ ...attributes, class: name })) node.setAttribute(...entry);
  return node;
}

function face(shape, look, name, isUrgent = false) {
  const { width, height, bleed } = shape;
  const guides = document.createElementNS(SVG, "svg");
  guides.setAttribute("viewBox", `${-bleed} ${-bleed} ${width + 2 * bleed} ${height + 2 * bleed}`);
  guides.append(guide(shape, 0, "cut"), guide(shape, shape.safe, "safe"));
  const loading = isUrgent ? "eager" : "lazy";
  const picture = look && element("img", { loading, alt: name, src: `card/${look}` });
  const style = { "--w": width, "--h": height, "--bleed": bleed };
  return element("span", { className: `face ${shape.outline}`, style }, picture, guides);
}

const remarks = (problems) =>
  problems.map(({ severity, message }) => element("p", { className: `remark ${severity}` }, ...withCode(message)));

function markOf({ changes, before, copies }) {
  if (changes.length !== 1) return changes.length ? "changed" : "";
  return { new: "new", front: "changed", back: "new back", copies: `×${before?.copies} → ×${copies}` }[changes[0]];
}

function tile({ shape, card, look, problems }, current) {
  const mark = markOf(card);
  const onclick = () => showDetail(current, card.key);
  const figure = element(
    "figure",
    { className: `card ${mark && "marked"} ${problems[0]?.severity ?? ""}`, style: { "--w": shape.width } },
    element("button", { type: "button", onclick, ariaLabel: card.name }, face(shape, look, card.name, mark !== "")),
    element(
      "figcaption",
      {},
      element("span", { className: "name" }, card.isBack && card.name !== "Back" ? `Back: ${card.name}` : card.name),
      !card.isBack && card.copies > 1 && !mark.includes("×") && element("span", { className: "quiet" }, `×${card.copies}`),
      mark && element("span", { className: "badge" }, mark),
    ),
    ...remarks(problems),
  );
  figure.dataset.key = card.key;
  return figure;
}

// As a keyboard would type it: without accents, and with plain quotes and dashes.
const folded = (text) =>
  text
    .replace(/[‘’‚′`´ʼ]/g, "'")
    .replace(/[“”„«»″]/g, '"')
    .replace(/[\p{Pd}−]/gu, "-")
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .toLowerCase();

function shapeOf({ width, height, safe, outline }, state) {
  return { width, height, safe, outline, bleed: state.bleed };
}

function tilesOf(deck, state) {
  const words = folded(byId("search").value).split(/\s+/);
  const looks = new Map(deck.cards.map((card) => [card.key, card.look]));
  const showsBacks = byId("backs").checked;
  const problemsOf = Map.groupBy(state.problems, (problem) => problem.card);
  return deck.cards
    .filter((card) => !(showsBacks && card.isBack))
    .map((card) => ({
      shape: shapeOf(deck, state),
      card,
      look: showsBacks ? looks.get(card.back) : card.look,
      problems: (problemsOf.get(card.key) ?? []).filter(({ severity }) => severity !== "note"),
    }))
    .filter(({ card, problems }) => !byId("only-marked").checked || card.changes.length || problems.length)
    .filter(({ card }) => {
      const text = folded(`${card.name} ${card.text}`);
      return words.every((word) => text.includes(word));
    });
}

function whyEmpty(state) {
  const [search, onlyMarked] = [byId("search").value.trim(), byId("only-marked").checked];
  if (!state.decks.length) return state.problems.length ? "The cards appear once the errors above are corrected." : "";
  if (search) return `No ${onlyMarked ? "changed or flagged " : ""}card shows “${search}”.`;
  return "No card has changed or has a warning.";
}

const buttonOf = (key) =>
  [...document.querySelectorAll(".card")].find((card) => card.dataset.key === key)?.querySelector("button");

export function showGallery(current) {
  const state = current();
  const focused = document.activeElement.closest(".card")?.dataset.key;
  document.body.style.setProperty("--zoom", byId("zoom").value);
  document.body.classList.toggle("guides", byId("guides").checked);
  const section = () => element("section", {}, element("h2"), element("div", { className: "cards" }));
  reconcile(byId("decks"), state.decks.map((deck, index) => [index, deck.name]), section);
  state.decks.forEach((deck, index) => {
    const [heading, cards] = byId("decks").children[index].children;
    const copies = deck.cards.reduce((sum, card) => sum + (card.isBack ? 0 : card.copies), 0);
    heading.replaceChildren(deck.name, element("small", {}, counted(copies, "card")));
    reconcile(cards, tilesOf(deck, state), (entry) => tile(entry, current));
    heading.parentNode.hidden = !cards.children.length;
  });
  byId("nothing").textContent = byId("decks").querySelector(".card") ? "" : whyEmpty(state);
  showLastSave(current);
  if (focused) buttonOf(focused)?.focus({ preventScroll: true });
  if (byId("detail").open) showDetail(current, openKey);
}

function showLastSave(current) {
  const { decks, lastSave } = current();
  const names = new Map(decks.flatMap((deck) => deck.cards).map((card) => [card.key, card.name]));
  const { changed, removed } = lastSave;
  const parts = [
    ["Last save:"],
    ...changed.slice(0, MOST_NAMED).map((key) => [names.get(key), key]),
    ...(changed.length > MOST_NAMED ? [[`and ${changed.length - MOST_NAMED} more`]] : []),
    ...(removed.length ? [[`removed ${removed.slice(0, MOST_NAMED).join(", ")}`]] : []),
  ];
  reconcile(byId("changes"), parts.length > 1 ? parts : [], ([text, key]) =>
    key ? button(text, () => showDetail(current, key)) : element("span", { className: "quiet" }, text));
}

export function showDetail(current, key) {
  const [state, dialog] = [current(), byId("detail")];
  const deck = state.decks.find((each) => each.cards.some((card) => card.key === key));
  if (!deck) return dialog.close();
  const cardOf = (wanted) => deck.cards.find((card) => card.key === wanted);
  const card = cardOf(key);
  const has = (change) => card.changes.includes(change);
  const sides = [
    ["Before", has("front") && card.before.front],
    [has("front") ? "After" : "Front", card.look],
    ["Old back", has("back") && card.before.back],
    [has("back") ? "New back" : "Back", cardOf(card.back)?.look],
  ].filter(([, look]) => look);
  const across = innerWidth < 600 ? Math.min(2, sides.length) : sides.length;
  const room = (innerWidth * 0.96 - 48 - 16 * across) / across;
  const fit = Math.min((innerHeight * 0.62) / deck.height, room / (deck.width + 2 * state.bleed), 4);
  const side = ([label, look]) =>
    element("figure", {}, face(shapeOf(deck, state), look, label, true), element("figcaption", {}, label));
  const cells = Object.entries(card.fields).filter(([, text]) => text);
  if (!dialog.firstChild) {
    dialog.append(element("form", { method: "dialog" }, element("h2"), element("button", {}, "Close")), element("div"));
  }
  dialog.querySelector("h2").textContent = card.name;
  dialog.lastChild.replaceChildren(
    element("div", { className: "sides", style: { "--scale": fit, "--across": across } }, ...sides.map(side)),
    has("copies") ? element("p", { className: "remark" }, `Copies: ${card.before.copies} before, ${card.copies} now.`) : "",
    ...remarks(state.problems.filter((problem) => problem.card === key)),
    element("dl", {}, ...cells.flatMap(([name, text]) => [element("dt", {}, name), element("dd", {}, text)])),
  );
  openKey = key;
  if (dialog.open) return;
  opener = document.activeElement;
  dialog.showModal();
}

byId("detail").addEventListener("click", ({ target }) => target === byId("detail") && target.close());
// A save may have replaced the button that opened the card.
byId("detail").addEventListener("close", () => opener.isConnected || buttonOf(openKey)?.focus());
