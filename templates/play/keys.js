// The keyboard.
import { bringIntoView, fit, zoom } from "./camera.js";
import { enlarge } from "./dialogs.js";
import { byId } from "./dom.js";
import { isCarrying, moveMarker, putDown, stopCarrying } from "./menu.js";
import { send, state } from "./server.js";
import { pieceNodes } from "./table.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": () => zoom(1.4), "=": () => zoom(1.4), "-": () => zoom(1 / 1.4), 0: () => fit() };
const WISHES = { f: ["flip"], r: ["shuffle"], q: ["turn", { number: -90 }], e: ["turn", { number: 90 }] };

let lastPlace = null; // of the piece that had the focus, which may be gone by now

function step(from, [across, down]) {
  const cost = ({ item }) => {
    const [x, y] = [item.x - (from ?? lastPlace ?? { x: 0 }).x, item.y - (from ?? lastPlace ?? { y: 0 }).y];
    const ahead = x * across + y * down;
    if (!from) return Math.hypot(x, y) + (item.board ? 5 : 0);
    return ahead > 0.01 ? ahead + 2 * Math.abs(x * down + y * across) : Infinity;
  };
  const others = pieceNodes().filter((node) => !["words", "cloth"].includes(node.item.kind) && cost(node) < Infinity);
  others.toReversed().sort((a, b) => cost(a) - cost(b))[0]?.focus({ preventScroll: true });
}

function carryBy({ key, shiftKey }) {
  if (ARROWS[key]) moveMarker(...ARROWS[key].map((part) => part * (shiftKey ? 0.2 : 1)));
  else if (key === "Enter" || key === " ") putDown();
  else if (key === "Escape") stopCarrying();
  else return false;
  return true;
}

// Whether the key meant something.
function press(event) {
  const { key, target } = event;
  if (isCarrying()) return carryBy(event);
  const item = (target.item ? target : document.querySelector(".piece:hover"))?.item;
  const [letter, number] = [key.toLowerCase(), /^[1-9]$/.test(key) && Number(key)];
  if (ARROWS[key] && byId("table").contains(target)) step(target.item, ARROWS[key]);
  else if (ARROWS[key] && target.item) target[ARROWS[key][0] < 0 ? "previousSibling" : "nextSibling"]?.focus();
  else if (ZOOMS[key]) ZOOMS[key]();
  else if (letter === "z" && item) enlarge(item);
  else if (number && state.room.has_rules) byId("choices").children[number - 1]?.click();
  else if (number && item?.reach) send("draw", { piece: item.id, number });
  else if (WISHES[letter] && item?.reach) send(WISHES[letter][0], { piece: item.id, ...WISHES[letter][1] });
  else return false;
  return true;
}

// Redraws, and keeps the focus near where it was if the thing that had it has gone.
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  const home = ["table", "dock"].find((id) => byId(id).contains(focused));
  redraw();
  if (home && (!focused.isConnected || focused.inert)) byId(home === "dock" ? "turn" : home).focus({ preventScroll: true });
}

export function startKeys() {
  addEventListener("keydown", (event) => {
    const isTyping = event.target.closest("input, select, dialog, #lobby");
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (state.table && !isTyping && !isShortcut && press(event)) event.preventDefault();
  });
  byId("table").addEventListener("focusin", ({ target }) => {
    lastPlace = target.item ?? lastPlace;
    if (target.item && target.matches(":focus-visible")) bringIntoView(target.item);
  });
}
