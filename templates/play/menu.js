// All that can be done with a piece on a table without rules.
import { UNIT, bringIntoView, toTable } from "./camera.js";
import { button, enlarge, toast } from "./dialogs.js";
import { byId, element } from "./dom.js";
import { nameOf } from "./piece.js";
import { send, state } from "./server.js";

let carried = null; // { item, details, x, y }: a piece that is being moved without dragging

export const isCarrying = () => carried !== null;
export const isInHand = (item) => state.table.hand.some(({ id }) => id === item.id);

export function moveMarker(across, down) {
  carried.x += across;
  carried.y += down;
  byId("marker").style.translate = `${carried.x * UNIT}px ${carried.y * UNIT}px`;
  bringIntoView(carried);
}

export function stopCarrying() {
  carried = null;
  byId("marker").hidden = true;
}

export function putDown({ x, y } = carried) {
  send("drop", { piece: carried.item.id, x, y, ...carried.details });
  stopCarrying();
}

function carry(item, details = {}) {
  const { left, width, top, height } = byId("table").getBoundingClientRect();
  const { x, y } = isInHand(item) ? toTable(left + width / 2, top + height * 0.75) : item;
  carried = { item, details, x, y };
  byId("marker").hidden = false;
  Object.assign(byId("marker").style, { width: `${item.width * UNIT}px`, height: `${item.height * UNIT}px` });
  moveMarker(0, 0);
  byId("table").focus();
  toast("Tap where it goes, or use the arrow keys and Enter.");
}

function entries(item) {
  const wish = (name, details) => () => send(name, { piece: item.id, ...details });
  const entry = (label, act, more) => button(label, () => {
    byId("menu").close();
    act();
  }, more);
  const row = (label, ...parts) => element("div", { className: "row" }, element("span", {}, label), ...parts);
  const numbers = (label, name, usual) => {
    const field = element("input", { type: "number", placeholder: "More", ariaLabel: `${label}: another number` });
    field.onkeydown = (event) => {
      if (event.key !== "Enter" || !field.valueAsNumber) return;
      event.preventDefault();
      entry("", wish(name, { number: Math.max(-99999, Math.min(99999, Math.round(field.valueAsNumber))) })).click();
    };
    const signed = (number) => (name === "count" && number > 0 ? `+${number}` : String(number));
    const buttons = usual.map((number) => entry(signed(number), wish(name, { number }), { ariaLabel: `${label} ${signed(number)}` }));
    return row(label, ...buttons, field);
  };
  const { kind, drag } = item;
  const others = state.room.seats.map(({ seat }) => seat).filter((seat) => seat !== state.room.showing);
  const enlarging = item.picture && entry("Enlarge", () => enlarge(item));
  if (isInHand(item)) {
    return [
      entry("Play face up", () => carry(item)),
      entry("Play face down", () => carry(item, { down: true })),
      ...others.map((seat) => entry(`Give to ${seat}`, wish("give", { seat }))),
      enlarging,
    ];
  }
  const holds = kind === "pile" || kind === "bag";
  const isFlat = drag && ["card", "pile", "tile"].includes(kind);
  const turn = (label, ariaLabel, number) => entry(label, wish("turn", { number }), { ariaLabel });
  return [
    kind === "pile" && numbers("Draw", "draw", [1, 2, 3]),
    kind === "pile" && numbers("Deal", "deal", [1, 3, 5]),
    kind === "counter" && numbers("Add", "count", [1, -1, 5]),
    kind === "die" && entry("Roll", wish("shuffle")),
    holds && entry(kind === "bag" ? "Take one out" : "Move the top card", () => carry(item)),
    drag && entry(holds ? `Move the ${kind}` : "Move", () => carry(item, { whole: true })),
    drag && kind === "card" && entry("Take into my hand", wish("give")),
    isFlat && entry("Flip", wish("flip")),
    isFlat && row("Turn", turn("↶", "Turn left", -90), turn("↷", "Turn right", 90)),
    holds && entry("Shuffle", wish("shuffle")),
    holds && entry("Search", wish("search")),
    enlarging,
  ];
}

export function openMenu(node) {
  const [menu, { item }] = [byId("menu"), node];
  menu.ariaLabel = nameOf(item);
  menu.replaceChildren(element("div", {}, element("h3", {}, item.name ?? nameOf(item)), ...entries(item)));
  menu.showModal();
  const { right, left, top } = node.getBoundingClientRect();
  const across = right + menu.offsetWidth + 14 < innerWidth ? right + 8 : left - menu.offsetWidth - 8;
  menu.style.left = `${Math.max(6, across)}px`;
  menu.style.top = `${Math.max(6, Math.min(top, innerHeight - menu.offsetHeight - 6))}px`;
}
