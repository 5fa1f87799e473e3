// The tabs that run a command. Each form is made from that command's own options.
import { button, element, pause, reconcile, remark, withCode } from "./dom.js";
import { attempt, order } from "./orders.js";

const POLL_MS = 400;
// These fields are in view from the start, and the others are under More options.
const IN_VIEW = {
  print: ["format", "paper", "backs", "low-ink", "deck", "card", "where", "changed"],
  play: ["lan"],
  simulate: ["games"],
};
const LABELS = {
  lan: "Friends on my network",
  saves: "Saves folder",
  "base-url": "Web folder",
  "low-ink": "Ink",
  changed: "Reprint",
  deck: "Decks",
  card: "Cards",
  where: "Condition",
};
const ENDINGS = { done: ["Done", "good"], failed: ["It did not work", "error"], cancelled: ["Stopped", ""] };

let jobs = {};
let isFollowing = false;
let onChange = () => {};
const refusals = {};

const panel = (action) => document.querySelector(`.action[data-tab="${action}"]`);
const words = (name) => name.replaceAll("-", " ");
const capitalised = (text) => text.replace(/./, (first) => first.toUpperCase());
export const madeFile = (job, file) => `made/${job.id}/${encodeURIComponent(file.name)}`;
export const jobOf = (action) => jobs[action];

function control({ name, choices, isSwitch, default: usual }) {
  if (isSwitch) return element("input", { type: "checkbox", name, value: name });
  if (!choices.length) return element("input", { name, placeholder: usual, autocomplete: "off" });
  const options = choices.map((value) => element("option", { value }, words(value)));
  const first = element("option", { value: "" }, usual ? `as usual (${words(usual)})` : "as usual");
  return element("select", { name }, first, ...options);
}

function field(option, suggestions) {
  const { name, unit, isSwitch, help, meanings } = option;
  const label = LABELS[name] ?? capitalised(words(name));
  const input = control(option);
  const list = suggestions && element("datalist", { id: `${name}-choices` }, ...suggestions.map((each) => new Option(each)));
  if (list) input.setAttribute("list", list.id);
  const hint = element("small", {}, ...withCode(help));
  input.addEventListener("change", () => {
    const meaning = Object.hasOwn(meanings, input.value) && meanings[input.value];
    hint.replaceChildren(...withCode(meaning ? `${capitalised(meaning)}.` : help));
  });
  const title = element("span", {}, unit ? `${label} (${unit})` : label);
  return element(
    "div",
    { className: isSwitch ? "field switch" : "field" },
    element("label", {}, ...(isSwitch ? [input, title] : [title, input])),
    list,
    hint,
  );
}

function send(name, action, values) {
  const show = (problems) => {
    refusals[action] = problems;
    showJob(action);
  };
  return attempt(() => order(name, { action, values }).then(follow), show);
}

export function showForms(forms, suggestions, changed) {
  onChange = changed;
  for (const link of document.querySelectorAll("nav a")) {
    const action = link.hash.slice(1);
    const form = panel(action)?.querySelector("form");
    if (!form) continue;
    link.hidden = !forms[action];
    if (!forms[action]) continue;
    const first = (IN_VIEW[action] ?? []).flatMap((name) => forms[action].filter((each) => each.name === name));
    const rest = forms[action].filter((each) => !first.includes(each));
    const fields = (options) => options.map((each) => field(each, suggestions[each.name]));
    const more = element("details", {}, element("summary", {}, "More options"), ...fields(rest));
    for (const old of form.querySelectorAll(".field, details")) old.remove();
    form.querySelector("button").before(...fields(first), ...(rest.length ? [more] : []));
    form.onsubmit = (event) => {
      event.preventDefault();
      const values = [...new FormData(form)].filter(([, value]) => value);
      send("run", action, Object.fromEntries(values));
    };
    showJob(action);
  }
  attempt(follow, () => {});
}

async function follow() {
  jobs = await order("jobs");
  for (const action of Object.keys(jobs)) showJob(action);
  onChange();
  if (isFollowing || !Object.values(jobs).some(({ status }) => status === "running")) return;
  isFollowing = true;
  pause(POLL_MS).then(() => {
    isFollowing = false;
    attempt(follow, () => {});
  });
}

const PARTS = {
  refusal: (_, problems) => element("ul", { className: "remarks", role: "alert" }, ...problems.map((each) => remark(each))),
  working: (action) =>
    element(
      "div",
      { className: "row working" },
      element("progress", { ariaLabel: "Progress" }),
      element("span", { role: "status" }),
      button("Cancel", () => send("cancel", action)),
    ),
  table: (action, url) =>
    element(
      "p",
      { className: "row" },
      element("a", { className: "button primary", href: url, target: "_blank", rel: "noopener" }, "Go to the table"),
      button("Close the table", () => send("cancel", action)),
    ),
  ending: (_, status) => element("h2", { className: `ending ${ENDINGS[status][1]}`, role: "status" }, ENDINGS[status][0]),
  problems: (_, lines) => element("ul", { className: "remarks" }, ...lines.map((each) => remark(each))),
  said: (_, text) => element("p", { className: "said" }, ...withCode(text)),
  files: (action, { files, canUndo }) =>
    element(
      "p",
      { className: "row" },
      ...files.map(([href, name]) => element("a", { className: "button", href, target: "_blank" }, `Open ${name}`)),
      button("Show the files", () => attempt(() => order("show-folder", { folder: "output" }), (problems) => {
        refusals[action] = problems;
        showJob(action);
      })),
      canUndo && button("This was only a trial", () => send("run", action, { undo: "undo" })),
    ),
  report: (_, src) => element("iframe", { src, title: "Balance report" }),
  idle: () => element("p", { className: "empty" }, "The result will appear here."),
};

function partsOf(action, job) {
  if (!job) return action === "print" ? [] : [["idle"]];
  const isRunning = job.status === "running";
  const problems = job.lines.filter(({ severity }) => severity && severity !== "note");
  const lines = job.lines.filter(({ severity }) => !severity).map(({ text }) => text);
  const undo = lines.find((text) => text.endsWith(" --undo")); // a button stands for that command
  const said = lines.filter((text) => text !== undo).join("\n").trim();
  const report = job.files.find(({ name }) => name.endsWith(".html"));
  const files = job.files.filter(({ pages }) => !pages).map((file) => [madeFile(job, file), file.name]);
  return [
    isRunning ? (job.url ? ["table", job.url] : ["working"]) : ["ending", job.status],
    problems.length && ["problems", problems],
    said && !report && !isRunning && ["said", said],
    job.status === "done" && ["print", "simulate", "publish"].includes(action) && ["files", { files, canUndo: Boolean(undo) }],
    report && ["report", madeFile(job, report)],
  ].filter(Boolean);
}

function showJob(action) {
  const job = jobs[action];
  const outcome = panel(action).querySelector(".outcome");
  const refusal = refusals[action]?.length ? [["refusal", refusals[action]]] : [];
  const [hadFocus, wasRunning] = [outcome.contains(document.activeElement), outcome.dataset.job];
  reconcile(outcome, [...refusal, ...partsOf(action, job)], ([kind, data]) => PARTS[kind](action, data));
  const isRunning = job?.status === "running";
  const start = panel(action).querySelector("form > button");
  start.ariaDisabled = isRunning ? "true" : null;
  if (hadFocus && !outcome.contains(document.activeElement)) start.focus();
  document.querySelector(`nav a[href="#${action}"]`).classList.toggle("busy", isRunning);
  outcome.dataset.job = job?.id ?? "";
  if (refusal.length || (isRunning && wasRunning !== job.id)) outcome.scrollIntoView({ block: "nearest" });
  const bar = outcome.querySelector("progress");
  if (!bar) return;
  const { what = "Working", done, total } = job.progress ?? {};
  bar.nextSibling.textContent = total ? `${what}: ${done} of ${total}` : `${what}…`;
  if (total) bar.value = done / total;
}
