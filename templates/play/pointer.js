// The mouse and fingers: tapping, dragging a piece, and sliding or pinching the table.
import { pixelsPerUnit, slide, toTable, zoom } from "./camera.js";
import { enlarge, glance } from "./dialogs.js";
import { byId } from "./dom.js";
import { isCarrying, isInHand, openMenu, putDown } from "./menu.js";
import { newPiece } from "./piece.js";
import { send, state } from "./server.js";
import { noteDrop } from "./table.js";

const SLACK = 7; // pixels that a tap may wander
const LONG_PRESS_MS = 450;

const pointers = new Map();
let gesture = null; // { node, item, start, whole, ghost, isSliding, isSpent, timer }

const canAct = () => !state.review && state.room.stage === "playing";
const isOver = (id, { clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = byId(id).getBoundingClientRect();
  return x >= left && x <= right && y >= top && y <= bottom;
};

// A tap, or Enter, on a piece; or without a node, on the felt.
export function use(node, point = node.item) {
  const item = node?.item ?? {};
  const isPicking = state.table.items.some(({ picked }) => picked);
  if (!canAct()) enlarge(item.board ? {} : item);
  else if (isCarrying()) putDown(node && !item.board ? item : point);
  else if (item.press) send("press", { piece: item.id });
  else if (item.reach && !(item.board && !item.drag)) openMenu(node);
  else if (item.drag && !item.picked) send("lift", { piece: item.id });
  else if (isPicking && !item.picked && !item.own && (item.light || !item.name || item.board)) send("drop", { x: point.x, y: point.y });
  else if (!item.board) enlarge(item);
}

function canDrag(item) {
  return canAct() && !isCarrying() && (item.drag || (item.reach && ["pile", "bag"].includes(item.kind)));
}

function beginDrag() {
  const { node, item, whole } = gesture;
  const takesOne = ["pile", "bag"].includes(item.kind) && !whole;
  const one = item.kind === "bag" ? { kind: "tile", shape: "circle", width: 1, height: 1 } : { kind: "card" };
  gesture.ghost = newPiece({ ...item, label: "", ...(takesOne && { ...one, count: undefined }) });
  gesture.ghost.classList.add("ghost");
  gesture.ghost.style.setProperty("--unit", `${Math.max(pixelsPerUnit(), 16)}px`);
  gesture.ghost.style.rotate = `${item.turn ?? 0}deg`;
  gesture.takesOne = takesOne;
  document.body.append(gesture.ghost);
  node.classList.toggle("dragged", !takesOne);
  if (state.room.has_rules) send("lift", { piece: item.id });
}

// Where a card that is let go over the tray belongs among those in the hand.
function placeInHand(clientX) {
  const cards = [...byId("tray").children].filter((node) => node !== gesture.node);
  const next = cards.find((node) => clientX < node.getBoundingClientRect().left + node.offsetWidth / 2);
  return next ? next.item.x - 0.05 : (cards.at(-1)?.item.x ?? 0) + 0.05;
}

function finishDrag(event) {
  const { node, item, whole, takesOne } = gesture;
  if (isOver("table", event)) {
    const point = toTable(event.clientX, event.clientY);
    noteDrop(takesOne ? {} : node, point);
    send("drop", state.room.has_rules ? point : { ...point, piece: item.id, whole, down: event.shiftKey && isInHand(item) });
  } else if (isOver("dock", event) && !state.room.has_rules) {
    send("give", { piece: item.id, whole, x: placeInHand(event.clientX) });
  }
}

function endGesture() {
  clearTimeout(gesture?.timer);
  gesture?.ghost?.remove();
  gesture?.node?.classList.remove("dragged");
  gesture = null;
}

function onDown(event) {
  if (event.button !== 0) return;
  if (event.isPrimary) pointers.clear();
  pointers.set(event.pointerId, event);
  endGesture();
  if (pointers.size > 1) return;
  const node = event.target.closest(".piece");
  const whole = Boolean(node?.item.drag) && (event.target.matches(".count") || (event.shiftKey && !isInHand(node.item)));
  gesture = { node, item: node?.item, start: event, whole };
  if (node && event.pointerType !== "mouse") {
    gesture.timer = setTimeout(() => {
      endGesture();
      enlarge(node.item);
    }, LONG_PRESS_MS);
  }
}

function pinch(before, event) {
  const other = [...pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
  const span = (finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1;
  zoom(span(event) / span(before), toTable((event.clientX + other.clientX) / 2, (event.clientY + other.clientY) / 2));
  slide((event.clientX - before.clientX) / 2, (event.clientY - before.clientY) / 2);
}

function onMove(event) {
  const before = pointers.get(event.pointerId);
  const isHovering = event.pointerType === "mouse" && !before;
  glance(isHovering && event.target.closest?.(".piece")?.item, event.clientX);
  if (!before) return;
  pointers.set(event.pointerId, event);
  if (pointers.size === 2) pinch(before, event);
  if (!gesture) return;
  const { start, item, ghost, isSliding } = gesture;
  if (!ghost && !isSliding) {
    if (Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < SLACK) return;
    clearTimeout(gesture.timer);
    if (item && canDrag(item)) beginDrag();
    else gesture.isSliding = true;
  }
  if (gesture.ghost) Object.assign(gesture.ghost.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
  else if (isOver("table", start)) slide(event.clientX - before.clientX, event.clientY - before.clientY);
}

let tap = null;

function onUp(event) {
  pointers.delete(event.pointerId);
  const isDone = gesture && event.type === "pointerup";
  if (isDone && gesture.ghost) finishDrag(event);
  tap = isDone && !gesture.ghost && !gesture.isSliding ? gesture : null;
  endGesture();
}

// Acting on the click, and not before, keeps that click from landing in a menu that has just opened.
function onClick(event) {
  const node = event.target.closest(".piece");
  const isOnTable = event.currentTarget === byId("table");
  if (event.detail === 0 && node) use(node); // by the keyboard
  else if (tap && (node || isOnTable)) use(node, isOnTable ? toTable(event.clientX, event.clientY) : node.item);
  tap = null;
}

export function startPointer() {
  for (const area of [byId("table"), byId("tray")]) {
    area.addEventListener("pointerdown", onDown);
    area.addEventListener("click", onClick);
    area.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      endGesture();
      enlarge(event.target.closest(".piece")?.item ?? {});
    });
  }
  addEventListener("pointermove", onMove);
  addEventListener("pointerup", onUp);
  addEventListener("pointercancel", onUp);
}
