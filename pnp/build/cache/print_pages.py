"""The pages of a build's PDF, kept with blanks for the cards, so that a rebuild only fills them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pnp.build.cache.fingerprints import fingerprint
from pnp.build.cache.memory import recipe
from pnp.build.cache.print_art import PrintArt
from pnp.build.cache.store import Store
from pnp.build.laid_out_cards import project_recipe
from pnp.render.pdf import Duplex, Pdf
from pnp.render.stamp import Resources, Stamp
from pnp.source.model import Project


@dataclass(frozen=True)
class _Pages:
    recipe: str
    pdf: Pdf
    duplex: Duplex

    def has_same_fonts(self) -> bool:
        return all(fingerprint(font.file).content == font.digest for font in self.pdf.fonts())


def pages_recipe(project: Project, credits: Sequence[str] | None) -> str:
    """All that the pages depend on, apart from what the cards show."""
    decks = [replace(deck, cards=(), backs=(), values={}) for deck in project.decks]
    cards = [(card.key, card.name, card.copies, card.back) for _, card in project.faces()]
    return recipe(project_recipe(project), decks, cards, credits)


def filled_pages(
    project: Project,
    paper: str,
    stamps: Mapping[str, Stamp],
    art: PrintArt,
    credits: Sequence[str] | None,
) -> bytes:
    placed, instead, traced = dict(stamps), {}, []
    for number, (deck, card) in enumerate(project.faces()):
        stamp = stamps[card.key]
        if deck.is_cut_out:  # its cut line follows what it shows
            traced.append(stamp.name)
        else:
            instead[name := f"Card{number}"] = stamp
            placed[card.key] = Stamp(
                name, b"", Resources(), stamp.bounds, stamp.width, stamp.height
            )
    wanted = recipe(pages_recipe(project, credits), traced)
    store = Store(art.folder.with_name(f"pages.{paper}"))
    pages = store.load(_Pages)
    if not (pages and pages.recipe == wanted and pages.has_same_fonts()):
        from pnp.printing.sheets import standard_pages

        store.save(pages := _Pages(wanted, *standard_pages(project, paper, placed, art, credits)))
    return pages.pdf.finish(pages.duplex, instead)
