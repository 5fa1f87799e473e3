// What one piece looks like.
import { element } from "./dom.js";
import { pictureLink } from "./server.js";

const PIPS = ["4", "26", "246", "0268", "02468", "023568"]; // by value, cells of a 3 x 3 grid
const SMALL_PICTURE = 480; // pixels; beyond this, the large picture is fetched

export function nameOf(item) {
  const what = item.name || (item.kind === "sign" ? "" : `${item.down ? "Face-down " : ""}${item.kind}`);
  const count = item.count === undefined ? "" : `${item.count} in it`;
  return [what, item.value, count, item.label].filter((part) => part || part === 0).join(", ");
}

function isDark(colour = "#ffffff") {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return red + 2 * green + blue < 520;
}

function faceOf(item) {
  if (item.picture) {
    return element("img", { className: "face", alt: "", draggable: false, src: pictureLink(item.picture, "small") });
  }
  if (item.pips && PIPS[item.value - 1]) {
    const pips = [...PIPS[item.value - 1]].map((cell) =>
      element("i", { style: { "grid-area": `${Math.floor(cell / 3) + 1} / ${(cell % 3) + 1}` } }));
    return element("span", { className: "face pips" }, ...pips);
  }
  const words = { sign: item.label, words: item.label, bag: item.name }[item.kind] ?? item.value ?? "";
  return element("span", { className: "face" }, String(words));
}

export function sharpen(node, pixelsPerUnit) {
  const { picture, width, height } = node.item;
  if (picture && Math.max(width, height) * pixelsPerUnit * devicePixelRatio > SMALL_PICTURE) {
    const link = pictureLink(picture);
    if (node.firstChild.getAttribute("src") !== link) node.firstChild.src = link;
  }
}

export function dress(node, item) {
  const was = node.item;
  node.item = item;
  const classes = {
    lit: item.light,
    picked: item.picked,
    usable: item.press || item.reach,
    movable: item.drag,
    dark: item.kind === "die" && isDark(item.colour),
    dragged: node.classList.contains("dragged"),
  };
  node.className = ["piece", item.kind, item.shape, ...Object.keys(classes).filter((name) => classes[name])].join(" ");
  for (const name of ["width", "height", "size", "light", "colour", "ink"]) {
    node.style.setProperty(`--${name}`, item[name] ?? "");
  }
  Object.assign(node, { ariaLabel: nameOf(item), title: item.tip ?? (item.kind === "counter" ? item.name ?? "" : "") });
  const face = was && item.picture && item.picture === was.picture ? node.firstChild : faceOf(item);
  if (face !== node.firstChild) node.replaceChildren(face);
  while (face.nextSibling) face.nextSibling.remove();
  if (item.count !== undefined) node.append(element("span", { className: "count" }, String(item.count)));
  if (item.label && item.press && item.kind !== "sign") node.append(element("span", { className: "tag" }, item.label));
  if (was && (was.picture !== item.picture || was.value !== item.value)) {
    const from = item.kind === "die" ? { rotate: "-200deg" } : { scale: "0.05 1" };
    if (!matchMedia("(prefers-reduced-motion)").matches) face.animate([from, {}], { duration: 260, easing: "ease-out" });
  }
  return node;
}

export const newPiece = (item) => dress(element("button", { type: "button" }), item);
