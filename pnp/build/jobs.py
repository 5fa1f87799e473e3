"""The pieces of a build that a worker makes on its own. Each stages its files.

A job imports its work when it runs, so that the process which plans it need not.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from pnp import outputs
from pnp.build.cache.memory import Made
from pnp.build.cache.print_art import PrintArt
from pnp.commit.staging import Staging
from pnp.errors import Place
from pnp.render.stamp import Bitmap, Stamp
from pnp.source.model import Project
from pnp.table.sheets import AssetPlan


class Job(Protocol):
    def run(self, staging: Staging) -> list[Made]: ...


@dataclass(frozen=True)
class Together:
    """Jobs that share much, which is then sent to the worker once."""

    jobs: Sequence[Job]

    def run(self, staging: Staging) -> list[Made]:
        return [made for job in self.jobs for made in job.run(staging)]


@dataclass(frozen=True)
class ArtJob:
    """Scales an artwork that several cards show, before any of them is drawn."""

    art: PrintArt
    bitmap: Bitmap
    size: tuple[int, int]

    def run(self, staging: Staging) -> list[Made]:
        self.art.pixels(self.bitmap, self.size)
        self.art.prepare(self.bitmap, self.size)
        return []


@dataclass(frozen=True)
class EarlierSheet:
    """A sheet as the last build left it, and the PNGs of that time of the faces changed since."""

    file: Path
    faces: Mapping[str, Path]


@dataclass(frozen=True)
class ImagesJob:
    """Some cards' PNGs, and the sheet that shows them, from the same pixels."""

    stamps: Mapping[str, Stamp]
    wanted: Mapping[str, str]  # the recipes of the PNGs to write, by Card.key
    current: Mapping[str, Path]  # the PNGs that are already right
    art: PrintArt
    sheet: AssetPlan | None = None
    sheet_recipe: str = ""
    earlier: EarlierSheet | None = None

    def run(self, staging: Staging) -> list[Made]:
        from pnp.build.card_images import make_images

        return make_images(self, staging)


@dataclass(frozen=True)
class PrintJob:
    """A build's own PDF on one paper."""

    project: Project
    stamps: Mapping[str, Stamp]
    art: PrintArt
    paper: str
    recipe: str
    credits: tuple[str, ...] | None = None

    def run(self, staging: Staging) -> list[Made]:
        from pnp.build.cache.print_pages import filled_pages

        path = outputs.print_pdf(self.project.id, self.paper)
        pdf = filled_pages(self.project, self.paper, self.stamps, self.art, self.credits)
        return [Made(self.recipe, path, staging.write(path, pdf))]


@dataclass(frozen=True)
class RulebookJob:
    """Its `Made` names the files read and the cards shown; the pipeline notes their contents."""

    project: Project
    recipe: str
    credits: tuple[str, ...] = ()

    def run(self, staging: Staging) -> list[Made]:
        from pnp.layout.engine import LayoutEngine
        from pnp.rulebook.rulebook import make_rulebook

        book = make_rulebook(self.project, LayoutEngine(self.project).drawing_of, self.credits)
        path = outputs.rulebook_pdf(self.project.id)
        inputs, shown = dict.fromkeys(book.inputs, ""), dict.fromkeys(book.cards, "")
        content = staging.write(path, book.pdf)
        return [Made(self.recipe, path, content, tuple(book.problems), inputs, shown)]


@dataclass(frozen=True)
class ObjectThumbnailJob:
    """The picture that TTS lists a Saved Object with."""

    stamp: Stamp
    path: str
    recipe: str

    def run(self, staging: Staging) -> list[Made]:
        from pnp.build.card_images import picture_of_object

        picture = picture_of_object(self.stamp)
        return [Made(self.recipe, self.path, staging.write(self.path, picture))]


@dataclass(frozen=True)
class ThumbnailJob:
    """The picture that TTS lists the save with."""

    save: bytes
    assets: Mapping[str, Path]  # where each is for now, by its name
    script: Place  # what to blame if the game does not start in time
    path: str
    recipe: str
    has_base: bool = True

    def run(self, staging: Staging) -> list[Made]:
        from pnp.build.thumbnails import picture_of_save

        picture = picture_of_save(self.save, self.assets, self.script, self.has_base)
        return [Made(self.recipe, self.path, staging.write(self.path, picture))]
