"""Laying out the cards that an edit reaches."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pnp.build.cache.fingerprints import Inputs
from pnp.build.cache.memory import LaidOutCard, recipe
from pnp.errors import NOWHERE
from pnp.layout.engine import LayoutEngine
from pnp.parallel import OnProgress, cores, no_progress, parallel_map
from pnp.render.stamp import compile_drawing
from pnp.source.model import Card, Deck, Project

_WORTH_PROCESSES = 30  # cards
_LARGEST_BATCH = 250


def project_recipe(project: Project) -> str:
    """All that a layout can learn of the project apart from its decks."""
    data = project.document.data or {}
    sections = {key: value for key, value in data.items() if key != "decks"}
    bare = replace(project, decks=(), inputs=(), problems=())
    return recipe(replace(bare, document=replace(project.document, data=sections, lines={})))


def _recipes(project: Project, decks: Sequence[Deck]) -> Iterator[tuple[Card, str]]:
    setting = project_recipe(project)
    for deck in decks:
        counts = len(deck.cards), sum(card.copies for card in deck.cards)
        shared = recipe(setting, replace(deck, cards=(), backs=(), place=NOWHERE), counts)
        for number, card in enumerate((*deck.cards, *deck.backs)):
            yield card, recipe(shared, number, card)


class LaidOutCards:
    """Every face and back of a project, laid out anew only where `remembered` is out of date.
    `props` are the pieces that the table adds, such as mats."""

    def __init__(
        self,
        project: Project,
        inputs: Inputs,
        remembered: Mapping[str, LaidOutCard],
        progress: OnProgress = no_progress,
        props: Sequence[Deck] = (),
    ) -> None:
        decks = (*project.decks, *props)
        recipes = {card.key: each for card, each in _recipes(project, decks)}
        found = {
            key: laid_out
            for key, each in recipes.items()
            if (laid_out := remembered.get(each)) and inputs.use_if_same(laid_out.inputs)
        }
        stale = [key for key in recipes if key not in found]
        for batch in parallel_map(_lay_out, [(project, decks, keys) for keys in _batches(stale)]):
            for key, (laid_out, files) in batch.items():
                found[key] = replace(laid_out, inputs=inputs.use(files))
            progress("Laying out cards", len(found), len(recipes))
        self.by_key = {key: found[key] for key in recipes}
        self.stamps = {key: laid_out.stamp for key, laid_out in self.by_key.items()}
        self.problems = [
            problem for laid_out in self.by_key.values() for problem in laid_out.problems
        ]
        for_art = (credit for laid_out in self.by_key.values() for credit in laid_out.credits)
        self.credits = tuple(dict.fromkeys((*project.credits, *for_art)))
        self.texts = {key: laid_out.texts for key, laid_out in self.by_key.items()}
        # A problem names a line, which can move while nothing in the recipe changes.
        self.reusable = {
            recipes[key]: laid_out for key, laid_out in found.items() if not laid_out.problems
        }


def _batches(keys: Sequence[str]) -> list[Sequence[str]]:
    if len(keys) < _WORTH_PROCESSES:
        return [keys] if keys else []
    size = min(_LARGEST_BATCH, -(-len(keys) // cores()))
    return [keys[start : start + size] for start in range(0, len(keys), size)]


def _lay_out(
    job: tuple[Project, Sequence[Deck], Sequence[str]],
) -> dict[str, tuple[LaidOutCard, tuple[Path, ...]]]:
    project, decks, keys = job
    engine = LayoutEngine(project)
    faces = {card.key: (deck, card) for deck in decks for card in (*deck.cards, *deck.backs)}
    drawings = ((key, engine.lay_out(*faces[key])) for key in keys)
    return {
        key: (
            LaidOutCard(
                compile_drawing(drawing), drawing.problems, drawing.credits, {}, drawing.texts
            ),
            drawing.inputs,
        )
        for key, drawing in drawings
    }
