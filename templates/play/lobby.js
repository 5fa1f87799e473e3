// Setting a game up.
import { button, invitations } from "./dialogs.js";
import { byId, counted, element, reconcile } from "./dom.js";
import { send, state } from "./server.js";

const PLAYERS = { host: "Me", friend: "A friend", bot: "A bot" };

export const dot = (colour) => element("i", { className: "dot", style: { "--colour": colour } });

function presence({ seat, player, name, is_here: isHere }) {
  if (state.room.own.includes(seat)) return name ? `${name} (you)` : "You";
  if (player === "bot") return "A bot";
  const who = name || (player === "host" ? "The host" : "A friend");
  return isHere ? `${who} is here` : "Nobody has opened this seat's link yet";
}

function seatRow([entry, isHost, hasBots, words]) {
  const { seat, colour, player } = entry;
  const choices = Object.keys(PLAYERS).filter((each) => hasBots || each !== "bot").map((text) =>
    button(PLAYERS[text], () => send("seat", { seat, text }), { id: `seat-${seat}-${text}`, ariaPressed: String(text === player) }));
  return element(
    "div",
    { className: "field", role: "group", ariaLabel: `${seat}'s seat` },
    element("span", {}, dot(colour), seat),
    isHost ? element("div", { className: "choice-of" }, ...choices) : element("span", {}, words),
    isHost && player === "friend" && element("small", {}, words),
  );
}

function optionRow([{ row, label, values, chosen }, isHost]) {
  const options = values.map((value, index) => new Option(value.label.replaceAll("\n", ": "), index, false, index === chosen));
  const onchange = ({ target }) => send("option", { name: String(row), number: Number(target.value) });
  const tip = values[chosen].tip;
  const select = element("select", { id: `option-${row}`, disabled: !isHost, onchange }, ...options);
  return element("label", { className: "field" }, element("span", {}, label), select, tip && element("small", {}, tip));
}

function recordRow({ number, started, result, moves }) {
  const onclick = () => send("review", { name: String(number) });
  const when = element("span", { className: "quiet" }, `${counted(moves, "move")} · ${started}`);
  return element("button", { type: "button", onclick }, element("span", {}, result), when);
}

const titled = (title, entries) => (entries.length ? [title, ...entries] : []);
const orTitle = (create) => (entry) => (entry.title ? element("h3", {}, entry.title) : create(entry));

export function showLobby() {
  const { room } = state;
  const [isHost, focused] = [room.role === "host", document.activeElement.id];
  byId("lobby").hidden = room.stage !== "set-up" || Boolean(state.review);
  byId("table").inert = !byId("lobby").hidden;
  if (byId("lobby").hidden) return;
  byId("lobby-title").textContent = room.title;
  byId("about").textContent = room.about;
  byId("note").textContent = room.note ?? "";
  byId("naming").hidden = room.role === "spectators";
  if (focused !== "name") byId("name").value = room.name;
  byId("start").hidden = !isHost;
  byId("waiting").hidden = isHost;
  reconcile(byId("players"), room.seats.map((seat) => [seat, isHost, room.has_rules, presence(seat)]), seatRow);
  reconcile(byId("options"), room.options.map((option) => [option, isHost]), optionRow);
  reconcile(byId("notes"), titled({ title: "House rules" }, state.panel.notes ?? []), orTitle((text) => element("p", {}, text)));
  const links = room.links?.length > 1 ? [{ links: room.links, is_shared: room.is_shared }] : [];
  reconcile(byId("lobby-links"), titled({ title: "Invite" }, links), orTitle(invitations));
  reconcile(byId("records"), titled({ title: "Earlier games" }, room.records), orTitle(recordRow));
  if (focused) byId(focused)?.focus();
}

export function startLobby() {
  byId("name").oninput = ({ target }) => send("name", { name: target.value.toWellFormed() });
  byId("set-up").onsubmit = (event) => {
    event.preventDefault();
    if (state.room.role === "host") send("start");
  };
}
