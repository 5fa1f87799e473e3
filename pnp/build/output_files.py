"""Deciding which output files are still right, and making the others."""

import io
import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path

from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from pnp import outputs
from pnp.build.cache.fingerprints import Inputs
from pnp.build.cache.memory import Made, Memory, memory_folder, recipe
from pnp.build.cache.print_art import PrintArt
from pnp.build.jobs import EarlierSheet, ImagesJob, Job, PrintJob, RulebookJob
from pnp.build.laid_out_cards import LaidOutCards, project_recipe
from pnp.build.ownership import ExistingOutput
from pnp.commit.staging import Staging
from pnp.errors import Place
from pnp.files import digest
from pnp.game import Game
from pnp.parallel import OnProgress, as_finished, workers
from pnp.render.pixels import rasterise
from pnp.render.png import encode_png
from pnp.table.base.own_part import own_part
from pnp.table.links import file_name
from pnp.table.plan import TablePlan
from pnp.table.save import save_files
from pnp.table.sheet_pixels import THUMBNAIL_PIXELS, object_thumbnail
from pnp.table.sheets import plan_assets
from pnp.time_limit import TimeLimitError, supervised
from pnp.units import INCH, pixels

_WORTH_PROCESSES = 20  # card images to draw
_HUGE = 50_000_000  # pixels; memory has room for only one such image at a time
_LOOSE_BATCH = 10
_WORTH_PATCHING = 3  # the most faces to draw on one sheet


class OutputFiles:
    """After `make`, every output file is in `made`, and is either staged or already in place."""

    def __init__(
        self,
        game: Game,
        plan: TablePlan,
        laid_out: LaidOutCards,
        existing: ExistingOutput,
        memory: Memory,
        inputs: Inputs,
    ) -> None:
        self._game = game
        self._plan = plan
        self._laid_out = laid_out
        self._stamps = laid_out.stamps
        self._has_huge_piece = any(
            pixels(stamp.width) * pixels(stamp.height) > _HUGE for stamp in self._stamps.values()
        )
        self._existing = existing
        self._remembered = memory.made
        self._inputs = inputs
        self._staging = Staging(existing.folder)
        self._art = PrintArt(memory_folder(existing.folder) / "art")
        self._sheet_recipes: dict[str, str] = {}  # by AssetPlan.key
        self.made: dict[str, Made] = {}

    def make(self, progress: OnProgress) -> None:
        images = list(self._image_jobs())
        is_light = sum(len(job.stamps) - len(job.current) for job in images) < _WORTH_PROCESSES
        is_light = is_light and not self._has_huge_piece
        own = [images.pop()] if images and is_light else []  # the save waits for the sheets
        jobs: list[Job] = [*self._rulebook_jobs(), *images, *self._print_jobs()]
        with workers(1 if self._has_huge_piece else len(jobs), light=is_light) as pool:
            futures = {pool.submit(job.run, self._staging): job for job in jobs}
            for job in own:
                self._note(*job.run(self._staging))
            for_table = {each for each, job in futures.items() if not isinstance(job, PrintJob)}
            if for_table:
                import_module("pnp.simtable.picture")  # for the thumbnail, while workers are busy
            else:
                self._make_save()
            for done, future in enumerate(as_finished(futures), 1):
                self._note(*future.result())
                progress("Drawing sheets and pages", done, len(jobs))
                if for_table == {future}:
                    self._make_save()
                for_table.discard(future)
        self._art.keep_only(self._stamps.values())

    def _note(self, *files: Made) -> None:
        for made in files:
            shown = {key: self._stamps[key].name for key in made.shown}
            inputs = self._inputs.use(made.inputs)
            self.made[made.recipe] = replace(made, inputs=inputs, shown=shown)

    def _still_there(self, wanted: str) -> Made | None:
        made = self._remembered.get(wanted)
        return made if made and self._existing.content(made.path) == made.content else None

    def _reuse(self, wanted: str) -> bool:
        made = self._still_there(wanted)
        if (
            made
            and all(
                key in self._stamps and self._stamps[key].name == name
                for key, name in made.shown.items()
            )
            and self._inputs.use_if_same(made.inputs)
        ):
            self.made[wanted] = made
        return wanted in self.made

    def _image_jobs(self) -> Iterator[ImagesJob]:
        wanted: dict[str, str] = {}
        current: dict[str, Path] = {}
        for _, card in self._game.project.faces():
            each = recipe("image", card.key, self._stamps[card.key].name)
            if self._reuse(each):
                current[card.key] = self._existing.folder / outputs.card_image(card.key)
            else:
                wanted[card.key] = each

        def job(keys: tuple[str, ...]) -> ImagesJob:
            return ImagesJob(
                stamps={key: self._stamps[key] for key in keys},
                wanted={key: wanted.pop(key) for key in keys if key in wanted},
                current={key: current[key] for key in keys if key in current},
                art=self._art,
            )

        planned = set()
        for sheet in plan_assets(self._game.project, self._plan):
            each = recipe("sheet", sheet)
            self._sheet_recipes[sheet.key] = each
            if each not in planned and not self._reuse(each):
                planned.add(each)
                is_slight = sum(key not in current for key in sheet.faces) <= _WORTH_PATCHING
                can_patch = is_slight and not self._has_huge_piece
                earlier = self._earlier_sheet(each) if can_patch else None
                yield replace(job(sheet.faces), sheet=sheet, sheet_recipe=each, earlier=earlier)
        loose = tuple(wanted)
        for start in range(0, len(loose), _LOOSE_BATCH):
            yield job(loose[start : start + _LOOSE_BATCH])

    def _earlier_sheet(self, wanted: str) -> EarlierSheet | None:
        if not (sheet := self._still_there(wanted)):
            return None
        faces = {}
        for key, name in sheet.shown.items():
            if name != self._stamps[key].name:
                if not (image := self._still_there(recipe("image", key, name))):
                    return None
                faces[key] = self._existing.folder / image.path
        return EarlierSheet(self._existing.folder / sheet.path, faces)

    def _print_jobs(self) -> Iterator[PrintJob]:
        project = self._game.project
        credits = self._laid_out.credits
        decks = [replace(deck, cards=(), backs=(), values={}) for deck in project.decks]
        cards = [
            (card.key, card.name, card.copies, card.back, self._stamps[card.key].name)
            for _, card in project.faces()
        ]
        contents = recipe(project_recipe(project), decks, cards, credits)
        for paper in outputs.PAPERS:
            each = recipe("print", paper, contents)
            if not self._reuse(each):
                yield PrintJob(project, self._stamps, self._art, paper, each, credits)

    def _rulebook_jobs(self) -> Iterator[RulebookJob]:
        project = self._game.project
        if project.rulebook:
            each = recipe(
                "rulebook", project_recipe(project), project.decks, self._laid_out.credits
            )
            if not self._reuse(each):
                yield RulebookJob(project, each, self._laid_out.credits)

    def _file(self, path: str) -> Path:
        draft = self._staging.draft(path)
        return draft if draft.exists() else self._existing.folder / path

    def _stage(self, path: str, data: bytes, each: str = "") -> None:
        self._note(Made(each or path, path, self._staging.write(path, data)))

    def _make_save(self) -> None:
        project = self._game.project
        rulebook = None
        if project.rulebook:
            pdf = self._file(outputs.rulebook_pdf(project.id)).read_bytes()
            rulebook = f"{digest(pdf)}.pdf"
            self._stage(f"{outputs.ASSETS}/{rulebook}", pdf)
        names = {key: Path(self.made[each].path).name for key, each in self._sheet_recipes.items()}
        folder = self._existing.folder
        saves = save_files(
            project,
            self._game.rules,
            self._plan,
            names,
            rulebook,
            folder,
            self._laid_out.credits,
            printed=self._laid_out.texts,
        )
        self._inputs.use(saves.inputs)
        for path, data in saves.files.items():
            self._note(Made(path, path, self._staging.write(path, data), saves.problems))
        self._make_object_thumbnails(saves.files)
        save = saves.files[outputs.save(project.id)]
        each = recipe("thumbnail", project.id, digest(save))
        if not self._reuse(each):
            try:
                picture = supervised(
                    lambda: self._thumbnail(save, {*names.values(), rulebook or ""})
                )
            except TimeLimitError as error:
                scripts = (file for file in saves.inputs if file.suffix.lower() == ".lua")
                place = Place(next(scripts, project.document.file))
                raise TimeLimitError(replace(error.problems[0], place=place)) from None
            self._stage(outputs.thumbnail(project.id), picture, each)

    def _make_object_thumbnails(self, saves: Mapping[str, bytes]) -> None:
        for deck in self._game.project.decks:
            path = outputs.saved_object(deck.id)
            if path in saves:
                stamp = self._stamps[deck.cards[0].key]
                each = recipe("object", path, stamp.name)
                if not self._reuse(each):
                    picture = object_thumbnail(
                        rasterise(stamp, THUMBNAIL_PIXELS * INCH / stamp.height)
                    )
                    self._stage(f"{path.removesuffix('.json')}.png", picture, each)

    def _thumbnail(self, save: bytes, assets: set[str]) -> bytes:
        from pnp.simtable.picture import thumbnail

        @cache
        def image_of(link: str) -> Image.Image:
            data = self._file(f"{outputs.ASSETS}/{file_name(link)}").read_bytes()
            if link.endswith(".png"):
                return Image.open(io.BytesIO(data))
            image = JpegImageFile(io.BytesIO(data))  # decoded only if it is in view
            image.draft(None, (max(1, image.width // 8), max(1, image.height // 8)))
            return image

        return encode_png(thumbnail(own_part(json.loads(save), assets), image_of), dpi=72)
