// The pages of the build's PDFs, and of those that the Print tab made.
import { jobOf, madeFile } from "./actions.js";
import { byId, element, reconcile } from "./dom.js";

const DOCUMENTS = { a4: "Whole game, A4", letter: "Whole game, Letter", rules: "Rulebook" };

let newest = null;

function documentsOf(state) {
  const job = jobOf("print");
  const made = (job?.files ?? []).filter(({ pages }) => pages).map((file) => {
    const href = madeFile(job, file);
    return { id: href, label: file.name, pages: file.pages, href, page: (index) => `${href}/${index}` };
  });
  const built = (state.documents ?? []).map(({ id, hash, pages }) => (
    { id, label: DOCUMENTS[id], pages, href: `pdf/${id}`, page: (index) => `page/${id}/${index}?${hash}` }));
  return { made, all: [...made, ...built] };
}

export function showPages(state) {
  const { made, all } = documentsOf(state);
  reconcile(byId("document"), all.map(({ id, label }) => [id, label]), ([id, label]) => new Option(label, id));
  if (made.length && made[0].id !== newest) byId("document").value = newest = made[0].id;
  const chosen = all.find(({ id }) => id === byId("document").value);
  byId("chooser").hidden = !chosen;
  byId("download").href = chosen?.href ?? "";
  const sources = Array.from({ length: chosen?.pages ?? 0 }, (_, index) => [chosen.page(index), index + 1]);
  reconcile(byId("pages"), chosen ? sources : [[]], ([src, number]) => {
    if (!src) return element("p", { className: "empty" }, "The pages appear once the game has been built.");
    const picture = element("img", { loading: "lazy", src, alt: `Page ${number}` });
    return element(
      "figure",
      {},
      element("a", { href: src, target: "_blank" }, picture),
      element("figcaption", { className: "quiet" }, `Page ${number}`),
    );
  });
}
