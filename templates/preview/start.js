import { button, byId, counted, element, remark } from "./dom.js";
import { attempt, order, upload } from "./orders.js";

const ROLES = {
  name: "Name",
  id: "Name of its image file",
  quantity: "Number of copies",
  layout: "Layout",
  back: "Back",
  image: "Picture",
  colour: "Colour",
  cost: "Cost, in the corner",
  type: "Type line",
  text: "Rules text",
  flavour: "Flavour text",
  numbers: "Number at the foot",
  details: "Small labelled line",
  skip: "Not on the card",
};

let corrections = new Map(); // a role for a column

const into = (list) => (problems) => list.replaceChildren(...problems.map((each) => remark(each)));

async function enter(name, details) {
  await order(name, details);
  location.href = "./";
}

function askName(heading, suggested, start) {
  const dialog = byId("naming");
  const [form, input, list] = ["form", "input", "ul"].map((tag) => dialog.querySelector(tag));
  byId("naming-title").textContent = heading;
  input.value = suggested;
  list.replaceChildren();
  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(() => start(input.value), into(list));
  };
  dialog.showModal();
  input.select();
}

const copy = ({ game, title }) =>
  askName(`Start from a copy of ${title}`, `My ${title}`, (name) => enter("copy", { game, name }));

function offer(entry, isOwn) {
  const { game, title, description, players } = entry;
  const list = element("ul", { className: "remarks" });
  return element(
    "li",
    { className: "panel" },
    element("h3", {}, title, players && element("small", {}, `${players} players`)),
    element("p", { className: "quiet" }, isOwn ? game : description),
    list,
    element(
      "p",
      { className: "row" },
      button("Open", () => attempt(() => enter("open", { game }), into(list))),
      button("Start from a copy", () => copy(entry)),
    ),
  );
}

async function showShelf() {
  const shelf = await order("shelf");
  for (const name of ["recent", "bundled", "examples"]) {
    byId(name).hidden = !shelf[name].length;
    byId(name).querySelector("ul").replaceChildren(...shelf[name].map((each) => offer(each, name === "recent")));
  }
  byId("layout").replaceChildren(...shelf.layouts.map((name) => element("option", {}, name)));
  byId("where").textContent = `New projects are kept in ${shelf.folder}`;
  const wanted = new URLSearchParams(location.search).get("copy");
  const entry = [...shelf.bundled, ...shelf.examples].find(({ game }) => game === wanted);
  if (entry) copy(entry);
}

const reading = () => ({
  roles: Object.fromEntries(corrections),
  sheet: byId("sheet").value.trim(),
  header_row: byId("header-row").value ? Number(byId("header-row").value) : null,
});

function correct(column, { role, several }) {
  for (const [other, taken] of corrections) if (taken === role && !several) corrections.delete(other);
  corrections.set(column, role);
  return showGuesses(column);
}

function columnTable({ name, columns, different, copies }, { roles, lists }) {
  const row = (column) => {
    const options = roles.map(({ role }) =>
      element("option", { value: role, selected: role === column.role }, ROLES[role] ?? role));
    const onchange = ({ target }) => correct(column.name, roles[target.selectedIndex]);
    const properties = { ariaLabel: `Use of ${column.name}`, name: column.name, disabled: lists.length > 1, onchange };
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, column.name),
      element("td", { className: "quiet" }, column.samples.join(" · ") || "(empty)"),
      element("td", {}, element("select", properties, ...options)),
    );
  };
  const headings = ["Column", "Holds", "Used as"].map((text) => element("th", { scope: "col" }, text));
  const count = `${counted(copies, "card")}, ${different} different`;
  return element(
    "table",
    {},
    element("caption", {}, lists.length > 1 ? `${name}: ${count}` : count),
    element("thead", {}, element("tr", {}, ...headings)),
    element("tbody", {}, ...columns.map(row)),
  );
}

// If the list cannot be read this way, the last table stays, so that the choice can be taken back.
async function showGuesses(focused) {
  byId("create").disabled = true;
  await attempt(async () => {
    const guessed = await order("guess", reading());
    const pictures = guessed.pictures ? `, with ${counted(guessed.pictures, "picture")}` : "";
    byId("file").textContent = guessed.file + pictures;
    byId("name").value ||= guessed.name;
    byId("advice").textContent = guessed.lists.length > 1
      ? "The file holds several lists. To correct a column, name one sheet below, or edit pnp.yaml in the new project."
      : "This is how pnp reads your columns. Correct any that it has guessed wrongly.";
    into(byId("notes"))(guessed.problems);
    byId("lists").replaceChildren(...guessed.lists.map((list) => columnTable(list, guessed)));
    [...byId("lists").querySelectorAll("select")].find(({ name }) => name === focused)?.focus();
    byId("create").disabled = false;
  }, into(byId("notes")));
}

function take(files) {
  const isPicture = (file) => file.type.startsWith("image/");
  const lists = files.filter((file) => !isPicture(file));
  if (lists.length > 1) {
    return into(byId("refused"))([{ severity: "error", text: "Drop one spreadsheet at a time, with its pictures." }]);
  }
  return attempt(async () => {
    for (const file of [...lists, ...files.filter(isPicture)]) await upload(file);
    if (lists.length) {
      corrections = new Map();
      byId("guessed").reset();
      byId("lists").replaceChildren();
      byId("advice").textContent = "";
      byId("file").textContent = lists[0].name;
    }
    await showGuesses();
    byId("guessed").hidden = false;
    byId("file").focus();
    byId("guessed").scrollIntoView({ block: "nearest" });
  }, into(byId("refused")));
}

for (const name of ["dragover", "dragleave", "drop"]) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    byId("drop").classList.toggle("over", name === "dragover");
    if (name === "drop") take([...event.dataTransfer.files]);
  });
}
byId("choose").onclick = () => byId("files").click();
byId("files").onchange = ({ target }) => take([...target.files]).finally(() => (target.value = ""));
byId("blank").onclick = () => askName("Start with sample cards", "My game", (name) => enter("create", { name }));
byId("naming").querySelector("button").onclick = () => byId("naming").close();
byId("reading").onchange = () => {
  corrections = new Map();
  showGuesses();
};
byId("guessed").onsubmit = (event) => {
  event.preventDefault();
  const details = { ...reading(), game: "dropped", name: byId("name").value, layout: byId("layout").value };
  attempt(() => enter("create", details), into(byId("notes")));
};
byId("other").onsubmit = (event) => {
  event.preventDefault();
  attempt(() => enter("open", { game: byId("path").value }), into(byId("other").querySelector("ul")));
};
attempt(showShelf, into(byId("refused")));
