"""Deciding which output files are still right, and making the others."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from pnp import outputs
from pnp.build.cache.fingerprints import Inputs
from pnp.build.cache.memory import Made, Memory, memory_folder, recipe
from pnp.build.cache.print_art import PrintArt
from pnp.build.cache.print_pages import pages_recipe
from pnp.build.jobs import (
    ArtJob,
    EarlierSheet,
    ImagesJob,
    Job,
    ObjectThumbnailJob,
    PrintJob,
    RulebookJob,
    ThumbnailJob,
    Together,
)
from pnp.build.laid_out_cards import LaidOutCards, project_recipe
from pnp.build.ownership import ExistingOutput
from pnp.commit.staging import Staging
from pnp.errors import Place
from pnp.files import digest
from pnp.game import Game
from pnp.parallel import OnProgress, as_finished, workers
from pnp.render.artwork import size_needed
from pnp.table.plan import TablePlan
from pnp.table.sheets import plan_assets
from pnp.units import PRINT_DPI, pixels

_WORTH_PROCESSES = 20  # card images to draw
_WORTH_READERS = 100  # card images to put on sheets again, as after a row is inserted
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
        uses = Counter(
            each
            for stamp in self._stamps.values()
            for each in {bitmap.artwork.digest for bitmap, _ in stamp.bitmaps()}
        )
        shared = frozenset(each for each, count in uses.items() if count > 1)
        self._art = PrintArt(memory_folder(existing.folder) / "art", shared)
        self._sheet_recipes: dict[str, str] = {}  # by AssetPlan.key
        self.made: dict[str, Made] = {}

    def make(self, progress: OnProgress) -> None:
        images = list(self._image_jobs())
        is_light = sum(len(job.stamps) - len(job.current) for job in images) < _WORTH_PROCESSES
        is_light &= sum(len(job.current) for job in images) < _WORTH_READERS
        is_light &= not self._has_huge_piece
        rulebook, prints = list(self._rulebook_jobs()), list(self._print_jobs())
        # After a small edit, this process sets the rulebook while another draws.
        own: list[Job] = [*rulebook] if is_light else []
        jobs: list[Job] = [*rulebook, *(() if is_light else self._art_jobs(images)), *images]
        last: list[Job] = [*self._object_thumbnail_jobs(), *prints]
        jobs += [Together(last)] if is_light and last else last
        total = len(jobs) + 1
        with workers(1 if self._has_huge_piece else total, light=is_light) as pool:
            running = {
                pool.submit(job.run, self._staging): job
                for job in jobs
                if not any(job is each for each in own)
            }
            is_saved = False
            while own or running or not is_saved:
                finished = next((each for each in running if each.done()), None)
                if not is_saved and not any(map(_is_for_the_save, (*own, *running.values()))):
                    is_saved = True
                    own += filter(None, [self._make_save()])
                elif own and not finished:
                    self._note(*own.pop().run(self._staging))
                else:
                    finished = finished or next(as_finished(running))
                    self._note(*finished.result())
                    del running[finished]
                left = len(own) + len(running) + (not is_saved)
                progress("Drawing sheets and pages", total - left, total)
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

    def _art_jobs(self, images: Iterable[ImagesJob]) -> Iterator[ArtJob]:
        drawn = (job.stamps[key] for job in images for key in job.stamps if key not in job.current)
        shown = dict.fromkeys(pair for stamp in drawn for pair in stamp.bitmaps())
        for bitmap, span in shown:
            if self._art.keeps_pixels(bitmap, size := size_needed(bitmap.artwork, span, PRINT_DPI)):
                yield ArtJob(self._art, bitmap, size)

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
        shown = [self._stamps[card.key].name for _, card in project.faces()]
        contents = recipe(pages_recipe(project, credits), shown)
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

    def _make_save(self) -> ThumbnailJob | None:
        """It gives the job that makes the save's thumbnail, unless that is still right."""
        from pnp.table.save import save_files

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
        save = saves.files[outputs.save(project.id)]
        if self._reuse(each := recipe("thumbnail", project.id, digest(save))):
            return None
        assets = {
            name: self._file(f"{outputs.ASSETS}/{name}")
            for name in filter(None, (*names.values(), rulebook))
        }
        scripts = (file for file in saves.inputs if file.suffix.lower() == ".lua")
        script = Place(next(scripts, project.document.file))
        path = outputs.thumbnail(project.id)
        return ThumbnailJob(save, assets, script, path, each, bool(project.table.base))

    def _object_thumbnail_jobs(self) -> Iterator[ObjectThumbnailJob]:
        for deck in self._game.project.decks:
            if deck.pieces:
                path = f"{outputs.saved_object(deck.id).removesuffix('.json')}.png"
                stamp = self._stamps[deck.cards[0].key]
                if not self._reuse(each := recipe("object", path, stamp.name)):
                    yield ObjectThumbnailJob(stamp, path, each)


def _is_for_the_save(job: Job) -> bool:
    """The save links to the sheets and the rulebook by their contents."""
    return isinstance(job, ImagesJob | RulebookJob)
