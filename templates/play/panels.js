// The words and buttons around the table.
import { askFirst, button } from "./dialogs.js";
import { byId, counted, element, reconcile } from "./dom.js";
import { dot } from "./lobby.js";
import { hasSeat, send, state } from "./server.js";

let isResultDismissed = false;

export function showAlerts() {
  const { room, trouble } = state;
  const { offer, fault, mistakes = [] } = room ?? {};
  const alerts = [
    trouble && { text: trouble, className: "trouble" },
    fault && { text: `The game's script has a fault. ${fault}`, className: "trouble", wishes: room.role === "host" && [["Try again", "retry"]] },
    mistakes.length && { text: `Your edit could not be built, so this is the version before it.\n${mistakes.join("\n")}`, className: "trouble" },
    offer && {
      text: `A new version is ready. The game in progress ${offer.fits ? "still fits it." : "does not fit it."}`,
      wishes: [offer.fits && ["Go on with the new version", "update", { text: "go on" }], ["Start a new game with it", "update"]],
    },
  ];
  reconcile(byId("alerts"), alerts.filter(Boolean), ({ text, className = "", wishes }) => {
    const buttons = (wishes || []).filter(Boolean).map(([label, ...wish]) => button(label, () => send(...wish)));
    return element("div", { className }, element("span", {}, text), ...buttons);
  });
}

function showSeats() {
  const { seats, own, showing, has_rules: hasRules } = state.room;
  const entries = seats.map(({ seat, colour, player, name, is_here: isHere, is_awaited: isAwaited }) => {
    const cards = state.panel.hands?.[seat];
    const who = own.includes(seat) ? "you" : player === "bot" ? "bot" : !isHere && "away";
    const remark = [cards !== undefined && counted(cards, "card"), who].filter(Boolean).join(" · ");
    const canSit = !hasRules && own.includes(seat) && seat !== showing;
    return { seat, colour, label: name ? `${name} (${seat})` : seat, remark, isAwaited, canSit };
  });
  reconcile(byId("seats"), state.review ? [] : entries, ({ seat, colour, label, remark, isAwaited, canSit }) =>
    element(
      "li",
      { className: isAwaited ? "awaited" : "" },
      dot(colour),
      element("b", {}, label),
      element("small", {}, remark),
      canSit && button("Sit here", () => send("look", { seat })),
    ));
}

function scoreRow({ title, value, detail, colour = "" }) {
  const parts = [title && element("h3", {}, title), value && element("b", { style: { color: colour } }, value)];
  return element("div", {}, ...parts, detail && element("p", {}, detail));
}

function factRow({ title, value, colour = "" }) {
  return element("div", { className: "fact" }, element("h3", { style: { color: colour } }, title), element("b", {}, value));
}

function choiceButton([{ label, tip = "", main }, number]) {
  return button(label, () => send("choose", { number, text: label }), { className: main ? "main" : "", title: tip });
}

// A button or field of the table's own script.
function control({ id, tag, text, is_on: isOn, options }) {
  const use = (value = "") => send("control", { name: id, text: value });
  const onchange = ({ target }) => use(target.value);
  if (tag === "Dropdown") {
    return element("select", { ariaLabel: id, onchange }, ...options.map((each) => new Option(each, each, false, each === text)));
  }
  if (tag === "InputField" || tag === "Slider") return element("input", { ariaLabel: id, value: text, maxLength: 500, onchange });
  if (tag.startsWith("Toggle")) return element("label", {}, element("input", { type: "checkbox", checked: isOn, onchange }), text);
  if (id !== "shuffle-and-deal") return button(text || id, () => use());
  return button(text, () => askFirst(text, "This clears the table and everyone's hand, and deals again.", text, () => use()));
}

function showTurn() {
  const { room, panel } = state;
  const { prompt = "", note = "", choices = [] } = panel.turn ?? {};
  const waiting = room.seats.filter((seat) => seat.is_awaited).map(({ seat, name }) => name || seat);
  const otherwise = !hasSeat() && !room.curtain ? "You are watching." : waiting.length ? `Waiting for ${waiting.join(" and ")}…` : "";
  byId("turn-prompt").textContent = prompt || otherwise;
  byId("turn-note").textContent = note;
  if (panel.controls) reconcile(byId("choices"), panel.controls, control);
  else reconcile(byId("choices"), choices.map((choice, index) => [choice, index]), choiceButton);
  const isYourTurn = hasSeat() && room.seats.some((seat) => seat.is_awaited && seat.seat === room.showing);
  document.body.classList.toggle("your-turn", isYourTurn);
  document.title = `${isYourTurn ? "Your turn · " : ""}${room.title}`;
}

function showResult() {
  const { room, panel } = state;
  isResultDismissed &&= room.stage === "over";
  const isShown = room.stage === "over" && !state.review && !isResultDismissed;
  byId("result").hidden = !isShown;
  const result = [panel.heading, panel.prompt, state.log.lines.at(-1), room.records[0]?.number];
  reconcile(byId("result"), isShown ? [result] : [], ([heading, verdict, lastMove, number]) => {
    const dismiss = () => {
      isResultDismissed = true;
      showResult();
    };
    const review = number !== undefined && button("Step through it", () => send("review", { name: String(number) }));
    const buttons = element("div", { className: "row" }, button("Look at the table", dismiss), review);
    return element("div", {}, element("h2", {}, heading), element("p", {}, verdict), element("p", { className: "quiet" }, lastMove), buttons);
  });
}

function showReview() {
  const { review, room } = state;
  byId("review").hidden = !review;
  byId("turn").hidden = Boolean(review);
  if (!review) return;
  const { name, step, moves, seat, seats, file } = review;
  if (!byId("review-step").matches(":active")) Object.assign(byId("review-step"), { max: moves, value: step });
  byId("review-place").textContent = `Move ${step} of ${moves}`;
  byId("review-seat").hidden = seats.length < 2;
  reconcile(byId("review-seat"), seats, (each) => new Option(`As ${each}`, each));
  byId("review-seat").value = seat;
  Object.assign(byId("review-file"), { hidden: room.role !== "host", href: `record/${name}`, download: file });
}

export function showLog() {
  const { lines, count } = state.log;
  const log = byId("log");
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  const runs = [];
  lines.forEach((line, index) => {
    if (runs.at(-1)?.line === line) runs.at(-1).times += 1;
    else runs.push({ line, times: 1, number: count - lines.length + index });
  });
  reconcile(log, runs, ({ line, times }) => element("li", {}, times > 1 ? `${line} (× ${times})` : line));
  if (isAtEnd || document.activeElement !== log) log.scrollTop = log.scrollHeight;
}

export function showPanels() {
  const { room, panel, review } = state;
  const [isOn, isHost] = [room.stage !== "set-up" && !review, room.role === "host"];
  document.body.dataset.stage = review ? "review" : room.stage;
  document.body.classList.toggle("free", !room.has_rules);
  byId("title").textContent = room.title;
  byId("undo").hidden = !(isOn && room.has_rules && hasSeat());
  byId("new-game").hidden = byId("open-invitations").hidden = !(isOn && isHost);
  byId("open-rulebook").hidden = !room.rulebook;
  byId("heading").textContent = (panel.heading ?? "").replace(`${room.title}: `, "");
  byId("prompt").textContent = panel.prompt ?? "";
  const scores = [...(panel.facts || []).map((fact) => ({ fact })), ...(panel.scores || [])];
  reconcile(byId("scores"), scores, (row) => (row.fact ? factRow(row.fact) : scoreRow(row)));
  showSeats();
  showTurn();
  showResult();
  showReview();
}

export function startPanels() {
  const goTo = (number) => send("review", { name: state.review.name, number, seat: byId("review-seat").value });
  let timer = null;
  byId("review-back").onclick = () => goTo(state.review.step - 1);
  byId("review-on").onclick = () => goTo(state.review.step + 1);
  byId("review-seat").onchange = () => goTo(state.review.step);
  byId("review-step").oninput = ({ target }) => {
    clearTimeout(timer);
    timer = setTimeout(() => goTo(Number(target.value)), 60);
  };
  byId("review-end").onclick = () => send("review");
  byId("undo").onclick = () => send("undo");
  byId("new-game").onclick = () => {
    if (state.room.stage === "over") send("abandon");
    else askFirst("New game", "This ends the game in progress for everyone.", "End this game", () => send("abandon"));
  };
}
