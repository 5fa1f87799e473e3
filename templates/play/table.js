// Draws the table. The server names no piece from one picture to the next, as that would let a page
// follow hidden cards. So what has moved where is guessed here, and only to make it glide.
import { UNIT, frame, pixelsPerUnit } from "./camera.js";
import { byId } from "./dom.js";
import { dress, newPiece, sharpen } from "./piece.js";
import { hasSeat, state } from "./server.js";

const GLIDE_MS = 400;
const TRAY_SHARE = 0.55;
const LEAST_SHOWN = 22; // pixels
const FREE_ROOM = [[-12, -7], [12, 7]]; // a table without rules has at least this room to spread out
const narrow = matchMedia("(max-width: 820px), (max-height: 520px)");

let nodes = [];
let framing = "";

export const pieceNodes = () => nodes;
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

// From the surest guess to the least sure.
const LIKENESSES = [
  (a, b) => a.picture && a.picture === b.picture,
  (a, b) => distance(a, b) < 0.05,
  (a, b) => a.kind === "card" && (a.down || b.down) && Math.abs(a.width / a.height - b.width / b.height) < 0.05,
  (a, b) => ["die", "bag", "pile"].includes(a.kind) || (a.kind !== "sign" && a.colour && a.colour === b.colour),
];

function pairUp(items) {
  const pairs = new Map();
  const left = new Map(nodes.map((node) => [node.item.id, node]));
  const pair = (item, node) => {
    pairs.set(item, node);
    left.delete(node.item.id);
  };
  for (const item of items) if (left.has(item.id)) pair(item, left.get(item.id));
  for (const isLike of LIKENESSES) {
    const candidates = items.filter((item) => !pairs.has(item)).flatMap((item) =>
      [...left.values()].filter((node) => node.item.kind === item.kind && isLike(node.item, item))
        .map((node) => ({ item, node, far: distance(item, node.droppedAt ?? node.item) })));
    for (const { item, node } of candidates.sort((a, b) => a.far - b.far)) {
      if (!pairs.has(item) && left.has(node.item.id)) pair(item, node);
    }
  }
  return [pairs, [...left.values()]];
}

function place(node, { x, y, turn = 0 }) {
  const before = node.turn ?? turn;
  node.turn = before + ((((turn - before) % 360) + 540) % 360) - 180; // the shorter way round
  node.style.translate = `${x * UNIT}px ${y * UNIT}px`;
  node.style.rotate = `${node.turn}deg`;
}

function jump(node, point) {
  node.classList.add("still");
  place(node, { ...node.item, ...point });
  node.getBoundingClientRect(); // so that the next change starts from here
  node.classList.remove("still");
}

let lastDrop = null;

// A piece stays where it was let go until the server answers, and glides back if nothing comes.
export function noteDrop(node, point) {
  lastDrop = point;
  if (nodes.includes(node)) {
    node.droppedAt = point;
    jump(node, point);
  }
  setTimeout(() => {
    lastDrop = node.droppedAt = null;
    if (nodes.includes(node)) place(node, node.item);
  }, GLIDE_MS);
}

function nearest(points, to) {
  return points.toSorted((a, b) => distance(a, to) - distance(b, to))[0];
}

// The rules may lay a pile's top card on it, or a sign with its true size.
function hidesCount(other, pile) {
  return other.picture ? distance(other, pile) < 0.2 : /^\d+$/.test(other.label) && distance(other, pile) < pile.height * 0.7;
}

function showPieces(items, glides) {
  const [pairs, gone] = pairUp(items);
  const change = (item) => (item.count ?? 0) - (pairs.get(item)?.item.count ?? 0);
  const sources = [...items.filter((item) => change(item) < 0), ...gone.map(({ item }) => item).filter(({ count }) => count)];
  const sinks = items.filter((item) => change(item) > 0);
  for (const node of gone) {
    const travels = ["card", "tile"].includes(node.item.kind);
    node.inert = true;
    node.classList.add("leaving");
    if (travels && sinks.length) place(node, nearest(sinks, node.droppedAt ?? node.item));
    setTimeout(() => node.remove(), glides && node.item.kind !== "sign" ? GLIDE_MS : 0);
  }
  const isFree = !state.room.has_rules;
  const moving = [];
  nodes = items.map((item, index) => {
    const node = pairs.get(item) ?? byId("world").appendChild(newPiece(item));
    const source = ["card", "tile"].includes(item.kind) && (lastDrop ?? nearest(sources, item));
    const from = pairs.has(item) ? node.item : source || item;
    if (pairs.has(item)) dress(node, item);
    else place(node, { ...item, x: from.x, y: from.y });
    node.height = item.board ? 0 : index + 2; // the lines lie between boards and the rest
    node.style.zIndex = node.height;
    node.classList.toggle("covered", !isFree && item.count > 0 && items.slice(index + 1).some((other) => hidesCount(other, item)));
    node.tabIndex = !isFree && (item.press || item.drag) ? 0 : -1;
    if (!node.droppedAt || from.id !== item.id) moving.push([node, distance(from, item) > 1]);
    return node;
  });
  if (glides) byId("world").getBoundingClientRect();
  for (const [node, isFar] of moving) {
    place(node, node.item);
    if (isFar && glides) node.animate({ zIndex: [node.height + 2000, node.height + 2000] }, GLIDE_MS);
  }
}

function showTray() {
  const { items, hand } = state.table;
  const isWanted = (item) => item.own || (narrow.matches && item.kind === "card" && (item.press || item.drag));
  const isFree = !state.room.has_rules;
  const shown = isFree ? hand : items.filter(isWanted).toSorted((a, b) => Math.round(a.y - b.y) || a.x - b.x);
  const tray = byId("tray");
  const old = [...tray.children];
  shown.forEach((item, index) => {
    const at = old.findIndex((node) => node.item.picture === item.picture);
    const node = at < 0 ? newPiece(item) : dress(old.splice(at, 1)[0], item);
    node.tabIndex = isFree ? 0 : -1; // with rules, the same card is on the table
    if (tray.children[index] !== node) tray.insertBefore(node, tray.children[index] ?? null);
  });
  for (const node of old) node.remove();
  // It keeps its room once it has been needed, or the table would grow and shrink at every move.
  if (isFree ? hasSeat() : shown.length) byId("dock").classList.add("has-tray");
  fan(tray);
}

// Cards overlap to fit, as in a hand. When too little of each would show, the tray scrolls.
function fan(tray) {
  const cards = [...tray.children];
  const width = Math.max(...cards.map((card) => card.offsetWidth));
  const room = (narrow.matches && innerHeight > innerWidth ? 1 : TRAY_SHARE) * byId("dock").clientWidth - 40;
  const step = Math.max(LEAST_SHOWN, (room - width) / (cards.length - 1));
  tray.style.setProperty("--gap", `${cards.length > 1 ? Math.min(8, step - width) : 0}px`);
}

export function showLines() {
  byId("lines").replaceChildren(...state.lines.map(({ points, colour, width }) => {
    const line = document.createElementNS("http://www.w3.org/2000/svg", "polyline");
    line.setAttribute("points", points.join(" "));
    Object.assign(line.style, { stroke: colour, strokeWidth: width });
    return line;
  }));
}

function corners({ x, y, width = 0, height = 0, turn = 0 }) {
  const [sin, cos] = [Math.sin, Math.cos].map((part) => Math.abs(part((turn * Math.PI) / 180)));
  const [across, down] = [(width * cos + height * sin) / 2, (width * sin + height * cos) / 2];
  return [[x - across, y - down], [x + across, y + down]];
}

export function sharpenAll() {
  for (const node of nodes) sharpen(node, pixelsPerUnit());
}

export function showTable() {
  const { items, facing } = state.table;
  const now = [facing, state.room.stage === "set-up", Boolean(state.review)].join();
  const afresh = now !== framing;
  framing = now;
  if (afresh) {
    byId("dock").classList.remove("has-tray");
    for (const node of nodes.splice(0)) node.remove();
  }
  showPieces(items, !afresh);
  showTray();
  const room = state.room.has_rules ? [] : FREE_ROOM;
  frame([...items.filter(({ kind }) => kind !== "cloth").flatMap(corners), ...state.lines.flatMap(({ points }) => points), ...room], afresh);
  sharpenAll();
}
