// Which part of the table is on the screen.
import { byId } from "./dom.js";

export const UNIT = 40; // pixels for one unit of the table, before the zoom
const MARGIN = 0.5;
const MOST_FITTED = 1.9;
const CLOSEST = 5;
const FAR = 0.3; // below this, labels on cards would hide them

const view = { x: 0, y: 0, scale: 1 }; // the point of the table at the centre, and the zoom
let box = null; // all that has been on the table, so that the picture does not jump about
let isFitted = true;
let onZoom = () => {};

export const pixelsPerUnit = () => view.scale * UNIT;

function apply(glides = false) {
  const { clientWidth, clientHeight } = byId("table");
  const [x, y] = [clientWidth / 2 - view.x * pixelsPerUnit(), clientHeight / 2 - view.y * pixelsPerUnit()];
  const world = byId("world");
  byId("zoom").classList.toggle("fitted", isFitted);
  world.classList.toggle("gliding", glides);
  world.classList.toggle("far", view.scale < FAR);
  world.style.transform = `translate(${x}px, ${y}px) scale(${view.scale})`;
  world.style.setProperty("--scale", view.scale);
  onZoom();
}

function fittingScale() {
  const { clientWidth, clientHeight } = byId("table");
  const scale = Math.min(clientWidth / (box.right - box.left), clientHeight / (box.bottom - box.top)) / UNIT;
  return Math.min(scale, MOST_FITTED) || 1;
}

export function fit(glides = true) {
  isFitted = true;
  if (!box) return;
  Object.assign(view, { x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2, scale: fittingScale() });
  apply(glides);
}

// Keeps these points in view, with those of earlier calls unless it starts `afresh`.
export function frame(points, afresh) {
  const before = JSON.stringify(box);
  if (afresh) box = null;
  for (const [x, y] of points) {
    box = {
      left: Math.min(x - MARGIN, box?.left ?? x),
      right: Math.max(x + MARGIN, box?.right ?? x),
      top: Math.min(y - MARGIN, box?.top ?? y),
      bottom: Math.max(y + MARGIN, box?.bottom ?? y),
    };
  }
  if (afresh || (isFitted && JSON.stringify(box) !== before)) fit(!afresh);
}

export function toTable(clientX, clientY) {
  const { left, top, width, height } = byId("table").getBoundingClientRect();
  return {
    x: view.x + (clientX - left - width / 2) / pixelsPerUnit(),
    y: view.y + (clientY - top - height / 2) / pixelsPerUnit(),
  };
}

export function slide(across, down) {
  if (!box) return;
  isFitted = false;
  view.x = Math.min(box.right, Math.max(box.left, view.x - across / pixelsPerUnit()));
  view.y = Math.min(box.bottom, Math.max(box.top, view.y - down / pixelsPerUnit()));
  apply();
}

// `point` of the table stays where it is on the screen.
export function zoom(factor, point = { ...view }) {
  if (!box) return;
  const scale = Math.min(CLOSEST, Math.max(fittingScale() / 2, view.scale * factor));
  view.x = point.x + ((view.x - point.x) * view.scale) / scale;
  view.y = point.y + ((view.y - point.y) * view.scale) / scale;
  view.scale = scale;
  slide(0, 0);
}

export function bringIntoView({ x, y }) {
  const { clientWidth, clientHeight } = byId("table");
  const [across, down] = [(view.x - x) * pixelsPerUnit(), (view.y - y) * pixelsPerUnit()];
  if (Math.abs(across) > clientWidth / 2 || Math.abs(down) > clientHeight / 2) slide(across, down);
}

export function startCamera(whenZoomed) {
  onZoom = whenZoomed;
  new ResizeObserver(() => (isFitted ? fit(false) : apply())).observe(byId("table"));
  byId("zoom-in").onclick = () => zoom(1.4);
  byId("zoom-out").onclick = () => zoom(1 / 1.4);
  byId("zoom-fit").onclick = () => fit();
  byId("table").addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / 450), toTable(event.clientX, event.clientY));
  }, { passive: false });
}
