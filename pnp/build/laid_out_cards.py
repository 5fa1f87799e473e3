"""Laying out the cards that an edit reaches."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from itertools import islice
from pathlib import Path

from pnp.build.cache.fingerprints import Inputs
from pnp.build.cache.memory import LaidOutCard, recipe
from pnp.errors import NOWHERE
from pnp.parallel import (
    OnProgress,
    as_finished,
    cores,
    has_head_start,
    no_progress,
    parallel_map,
    workers,
    workers_are_at_hand,
)
from pnp.render.stamp import compile_drawing
from pnp.source.model import Card, Deck, Project
from pnp.time_limit import supervised

_WORTH_PROCESSES = 30  # cards
_SPAWNING_SECONDS = 0.8  # about what starting a worker takes where it cannot be forked
_BETWEEN_LOOKS = 10  # cards, between two looks at the clock
_LARGEST_BATCH = 250

Job = tuple[Project, Sequence[Deck], Sequence[str]]  # the last are the keys of the cards to lay out
Batch = dict[str, tuple[LaidOutCard, tuple[Path, ...]]]  # each card, with the files that it read


def project_recipe(project: Project) -> str:
    """All that a layout can learn of the project apart from its decks."""
    data = project.document.data or {}
    sections = {key: value for key, value in data.items() if key not in ("decks", "values")}
    bare = replace(project, decks=(), inputs=(), problems=())
    return recipe(replace(bare, document=replace(project.document, data=sections, lines={})))


def _value_recipe(values: object, path: tuple[str, ...]) -> str:
    """A key that is absent may be spelt otherwise, so then all around it counts."""
    if path and isinstance(values, Mapping) and path[0] in values:
        return recipe(path[0], _value_recipe(values[path[0]], path[1:]))
    return recipe(values)


def _recipes(project: Project, decks: Sequence[Deck]) -> Iterator[tuple[Card, str]]:
    setting = project_recipe(replace(project, values={}))  # each card notes those that it reads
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
        value_at = cache(partial(_value_recipe, project.values))
        found = {
            key: laid_out
            for key, each in recipes.items()
            if (laid_out := remembered.get(each))
            and all(value_at(path) == value for path, value in laid_out.values.items())
            and inputs.use_if_same(laid_out.inputs)
        }
        stale = [key for key in recipes if key not in found]
        for batch in _in_batches(project, decks, stale):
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


def _in_batches(project: Project, decks: Sequence[Deck], keys: Sequence[str]) -> Iterator[Batch]:
    """This process lays out a few cards, or as many as starting workers would take the time of."""
    done = 0
    if 0 < len(keys) < _WORTH_PROCESSES and has_head_start():  # that worker has done the imports
        with workers(1, light=True) as pool:
            laying_out = pool.submit(_lay_out, (project, decks, keys))
            pool.submit(_get_ready_to_draw)
            batch = next(as_finished([laying_out])).result()
        yield batch
        return
    if keys and (len(keys) < _WORTH_PROCESSES or not workers_are_at_hand()):
        cards, limit = _each((project, decks, keys)), time.monotonic() + _SPAWNING_SECONDS
        while done < len(keys) and (time.monotonic() < limit or len(keys) - done < 2 * done):
            batch = supervised(lambda: dict(islice(cards, _BETWEEN_LOOKS)))
            done += len(batch)
            yield batch
    size = max(1, min(_LARGEST_BATCH, -(-(len(keys) - done) // cores())))
    starts = range(done, len(keys), size)
    yield from parallel_map(_lay_out, [(project, decks, keys[at : at + size]) for at in starts])


def _get_ready_to_draw() -> None:
    import_module("pnp.build.card_images")


def _lay_out(job: Job) -> Batch:
    return dict(_each(job))


def _each(job: Job) -> Iterator[tuple[str, tuple[LaidOutCard, tuple[Path, ...]]]]:
    from pnp.layout.engine import LayoutEngine

    project, decks, keys = job
    engine, value_at = LayoutEngine(project), cache(partial(_value_recipe, project.values))
    faces = {card.key: (deck, card) for deck in decks for card in (*deck.cards, *deck.backs)}
    for key in keys:
        drawing = engine.lay_out(*faces[key])
        stamp = compile_drawing(drawing)
        values = {path: value_at(path) for path in engine.value_paths(*faces[key])}
        card = LaidOutCard(stamp, drawing.problems, drawing.credits, {}, drawing.texts, values)
        yield key, (card, drawing.inputs)
