// What opens over the table.
import { byId, element } from "./dom.js";
import { pictureLink, send, state } from "./server.js";

const TOAST_MS = 4500;

export const button = (label, onclick, more = {}) => element("button", { type: "button", onclick, ...more }, label);

export function toast(text, className = "") {
  const toasts = byId("toasts");
  for (const old of [...toasts.children]) if (old.textContent === text || toasts.children.length > 2) old.remove();
  const node = toasts.appendChild(element("p", { className }, text));
  setTimeout(() => node.remove(), TOAST_MS + text.length * 30);
}

export function openDialog(title, ...parts) {
  const dialog = byId("dialog");
  const top = element("div", { className: "top" }, element("h2", {}, title), button("Close", () => dialog.close()));
  dialog.ariaLabel = title;
  dialog.replaceChildren(element("div", {}, top, ...parts));
  if (!dialog.open) dialog.showModal();
}

export function askFirst(title, question, label, onYes) {
  const yes = () => {
    byId("dialog").close();
    onYes();
  };
  openDialog(title, element("p", {}, question), button(label, yes, { className: "main" }));
}

export function enlarge(item) {
  const picture = item.under ?? item.picture;
  if (!picture) return;
  const alt = [item.name, item.text].filter(Boolean).join(". ");
  const title = item.name ?? (item.down ? "Face down" : state.room.title);
  openDialog(title, element("img", { className: `large ${item.shape}`, src: pictureLink(picture), alt }));
}

// A large copy of the card under the mouse, on the other side of the table.
export function glance(item, clientX) {
  const box = byId("glance");
  const picture = item && !item.board && (item.under ?? (!item.down && item.picture));
  box.hidden = !picture;
  if (!picture || box.picture === picture + (clientX > byId("felt").clientWidth / 2)) return;
  const isRight = clientX > byId("felt").clientWidth / 2;
  box.picture = picture + isRight;
  Object.assign(box.style, { left: isRight ? "10px" : "", right: isRight ? "" : "10px" });
  box.replaceChildren(element("img", { src: pictureLink(picture), alt: "" }));
}

export function showFound({ piece, items }) {
  const cards = items.map(({ name, key, count, picture, shape }) => {
    const take = () => {
      byId("dialog").close();
      send("take", { piece, name: key });
    };
    const image = picture && element("img", { className: shape, src: pictureLink(picture, "small"), alt: "", loading: "lazy" });
    return element("button", { type: "button", onclick: take }, image, count > 1 ? `${name} × ${count}` : name);
  });
  const words = cards.length ? "Choose one to take. They are sorted by name, not as they lie." : "It is empty.";
  openDialog("Search", element("p", { className: "quiet" }, words), element("div", { className: "found" }, ...cards));
}

export async function openRulebook() {
  const count = await (await fetch("rulebook/pages")).json();
  const pages = Array.from({ length: count }, (_, index) =>
    element("img", { className: "page", loading: "lazy", src: `rulebook/${index}?${state.room.rulebook}`, alt: `Page ${index + 1}` }));
  openDialog("Rules", ...pages);
  const link = element("a", { className: "button", href: "rulebook.pdf", target: "_blank" }, "Open as PDF");
  byId("dialog").querySelector("h2").after(link);
}

export function invitations({ links, is_shared: isShared }) {
  const rows = links.map(([role, link]) => {
    const name = role === "spectators" ? "Spectators" : `${role}'s seat`;
    const field = element("input", { readOnly: true, value: link, ariaLabel: `The link for ${name}`, onfocus: () => field.select() });
    const copy = button("Copy", async () => {
      await navigator.clipboard.writeText(link);
      copy.textContent = "Copied";
    });
    const code = isShared && element("img", { src: `code/${role}`, alt: `A QR code of the link for ${name}` });
    return element("div", { className: "invitation" }, element("div", {}, element("b", {}, name), field, copy), code);
  });
  const advice = isShared
    ? "Give each friend the link of their own seat. Whoever has it sees that seat's cards."
    : "These links work on this computer only. For friends on your network, start pnp play with --lan.";
  return element("div", { className: "invitations" }, element("p", { className: "quiet" }, advice), ...rows);
}

// The screen between two people who share one computer.
export function showCurtain() {
  const [curtain, seat] = [byId("curtain"), !state.review && state.room.curtain];
  if (!seat) return curtain.close();
  if (curtain.open && curtain.seat === seat) return undefined;
  for (const id of ["dialog", "menu"]) byId(id).close();
  byId("toasts").replaceChildren();
  curtain.seat = seat;
  curtain.replaceChildren(
    element("h2", {}, `Pass the screen to ${seat}`),
    element("p", { className: "quiet" }, "Everyone else should look away."),
    button(`I am ${seat}: show my cards`, () => send("look", { seat }), { className: "main" }),
  );
  return curtain.open || curtain.showModal();
}

export function startDialogs() {
  for (const dialog of [byId("dialog"), byId("menu")]) {
    // Not on the click: the finger that has opened it by a long press is still down.
    dialog.addEventListener("pointerdown", ({ target }) => (dialog.isPressed = target === dialog));
    dialog.addEventListener("click", ({ target }) => target === dialog && dialog.isPressed && dialog.close());
    dialog.addEventListener("close", () => (dialog.isPressed = false));
  }
  byId("curtain").addEventListener("close", showCurtain); // Escape does not lift it
  byId("open-rulebook").onclick = openRulebook;
  byId("open-invitations").onclick = () => openDialog("Invite", invitations(state.room));
  byId("open-help").onclick = () => openDialog("How to use the table", byId("help").content.cloneNode(true));
}
