import { byId, counted, element, reconcile } from "./dom.js";

const shown = (number) => number.toLocaleString("en", { maximumFractionDigits: 9 });

function plot({ column, kind, bars, gaps = [], blank, once, least, most, mean }) {
  const tallest = Math.max(...bars.map(([, count]) => count));
  const bar = ([label, count], index) =>
    element(
      "li",
      {
        className: gaps.includes(index) ? "apart" : "",
        title: `${label}: ${counted(count, "card")}`,
        style: { "--share": count / tallest },
      },
      element("span", { className: "label" }, label),
      element("span", { className: "amount" }),
      element("span", { className: "count" }, String(count)),
    );
  const notes = [
    kind === "numbers" && `${shown(least)} to ${shown(most)}, mean ${shown(mean)}`,
    blank && `${blank} blank`,
    once && "each different card counts once",
  ];
  // Columns need short labels; with long ones the bars lie on their side.
  const letters = bars.reduce((sum, [label]) => sum + Math.max(2, label.length) + 1, 0);
  return element(
    "figure",
    { className: `plot ${kind} ${kind === "numbers" && letters <= 50 ? "upright" : "sideways"}` },
    element("figcaption", {}, column, element("small", {}, notes.filter(Boolean).join(" · "))),
    element("ul", {}, ...bars.map(bar)),
  );
}

export function showPlots(state) {
  const decks = state.decks.map(({ name, plots }) => ({ name, plots }));
  reconcile(byId("plots"), decks.length ? decks : [{}], ({ name, plots }) => {
    if (!plots) return element("p", { className: "empty" }, "The statistics appear once the cards can be read.");
    return element(
      "section",
      {},
      element("h2", {}, name, plots.length > 0 && element("small", {}, "every copy counts")),
      plots.length
        ? element("div", { className: "plots" }, ...plots.map(plot))
        : element("p", { className: "empty" }, "There is nothing to plot, because no column holds numbers or a type that several cards share."),
    );
  });
}
