"""The watch itself: cards are redrawn here at once, while a second process builds the files."""

import gc
import json
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any

from pnp import outputs
from pnp.build import build
from pnp.build.report import BuildReport
from pnp.commit.staging import staged
from pnp.errors import PnpError, Problem, problem_of
from pnp.manifest import read_manifest
from pnp.parallel import in_own_process, stop_workers
from pnp.printing.single import USUAL_BLEED
from pnp.source.model import Project
from pnp.source.request import Request
from pnp.time_limit import POLL_SECONDS, TimeLimitError
from pnp.watch.gallery import Gallery, preview_folder
from pnp.watch.pictures import CardPictures, page_count
from pnp.web.changes import Watcher

_RETRY_SECONDS = 1.0  # while it is broken, the cure may be in a file that was never read
_ONLINE_SECONDS = 10.0
_CARDS_FIRST_SECONDS = 0.25  # the page gets the cores before the build does


class Preview:
    def __init__(
        self,
        request: Request,
        output: Path | None,
        on_problems: Callable[[Sequence[Problem]], None],
        on_built: Callable[[BuildReport], None],
    ) -> None:
        self.request = request
        self.output = output
        self._on_problems = on_problems
        self._on_built = on_built
        self._gallery = Gallery(request)
        self._stop = threading.Event()
        self._build_wanted = threading.Event()
        self._not_reading = threading.Event()
        self._news = threading.Condition()
        self._build_problems: Sequence[Problem] = ()
        self._files: dict[str, Any] = {}
        self._is_building = False
        self._build_inputs: Sequence[Path] = ()
        self._built_paths: Sequence[Path] = ()
        self._state = b"{}"
        self._version = 0
        self.pictures = CardPictures(preview_folder(request))
        self.built: BuildReport | None = None

    def state_after(self, version: int, timeout: float) -> tuple[int, bytes]:
        """The page's data as JSON, as soon as it differs from that `version`."""
        with self._news:
            self._news.wait_for(
                lambda: self._version not in (0, version) or self._stop.is_set(), timeout
            )
            return self._version, self._state

    @property
    def project(self) -> Project | None:
        """As it last could be read."""
        return self._gallery.project

    def wait_for_build(self, timeout: float) -> bool:
        """False if the files are still being built after that many seconds."""
        with self._news:
            return self._news.wait_for(lambda: not self._is_building, timeout)

    def clear_marks(self) -> None:
        self._gallery.clear_marks()
        self._show(rebuild=False)

    def run(self) -> None:
        """Follow the source until `stop`."""
        builder = threading.Thread(target=self._keep_building)
        builder.start()
        try:
            self._keep_reading()
        finally:
            self.stop()
            builder.join()

    def stop(self) -> None:
        self._stop.set()
        self._not_reading.set()
        self._build_wanted.set()
        with self._news:
            self._news.notify_all()

    def _keep_reading(self) -> None:
        gallery, watcher = self._gallery, Watcher(self._stop)
        watcher.follow([Path(self.request.game)])
        was_saved = True
        while not self._stop.is_set():
            told = gallery.problems, gallery.project
            self._not_reading.clear()
            gallery.refresh()
            if gallery.is_broken and gallery.problems != told[0]:
                self._on_problems(gallery.problems)
            is_news = was_saved or (gallery.problems, gallery.project) != told
            self._show(rebuild=not gallery.is_broken and (is_news or bool(self._build_problems)))
            self._not_reading.set()
            blamed = (problem.place.file for problem in gallery.problems if problem.place.file)
            was_saved = watcher.follow([*gallery.files, *blamed]) or self._wait(watcher)

    def _wait(self, watcher: Watcher) -> bool:
        """True after a save or a lost output file, and False when it is time to try again."""
        project = self._gallery.project
        waited = 0.0
        while not self._stop.is_set():
            if watcher.follow(self._build_inputs) or watcher.wait(_RETRY_SECONDS / 4):
                return True
            waited += _RETRY_SECONDS / 4
            if waited % _RETRY_SECONDS:
                continue
            if self._gallery.is_broken:
                break
            is_settled = not self._is_building and not self._build_problems
            if is_settled and not all(map(Path.exists, self._built_paths)):
                return True
            if (self._build_problems or (project and project.online)) and waited >= _ONLINE_SECONDS:
                break
        return False

    def _show(self, rebuild: bool) -> None:
        looks = (*self._gallery.marks.before.values(), *self._gallery.looks.values())
        self.pictures.show(look.stamp for look in looks)
        if rebuild:
            self._is_building = True
            self._build_wanted.set()
        self._publish()

    def _publish(self) -> None:
        with self._news:
            built = self.built.problems if self.built and not self._is_building else ()
            data = self._gallery.describe([*self._build_problems, *built])
            data |= {"bleed": USUAL_BLEED, "building": self._is_building, **self._files}
            state = json.dumps(data).encode()
            if state != self._state:
                self._state = state
                self._version += 1
                self._news.notify_all()

    def _keep_building(self) -> None:
        while self._build_wanted.wait() and not self._stop.is_set():
            try:
                with in_own_process() as process:
                    while not self._stop.wait(_CARDS_FIRST_SECONDS):
                        self._build_wanted.clear()
                        if not self._build(process):
                            break
                        self._draw_ahead()
                        self._build_wanted.wait()
            except Exception as error:  # the process died, or pnp has a fault; start another
                self._finish([Problem(f"the files could not be built: {error}")])

    def _draw_ahead(self) -> None:
        """It gives way to a save."""
        while self._not_reading.wait() and not self._build_wanted.is_set():
            if not self.pictures.draw_one_ahead():
                break

    def _build(self, process: Executor) -> bool:
        """False if `process` can build no more."""
        future = process.submit(build, self.request, self.output)
        gc.collect()  # now, or the garbage of many saves would hold up a later one
        while not wait([future], POLL_SECONDS).done:
            if self._stop.is_set():
                stop_workers(process)
                process.shutdown()
                self._clear_up()
                return False
        try:
            built = future.result()
            manifest = read_manifest(built.folder)
            files = manifest.files if manifest else {}
            self._files = _built_files(built, files)
            self._built_paths = [built.folder / path for path in (outputs.MANIFEST, *files)]
        except PnpError as error:
            blamed = [problem.place.file for problem in error.problems if problem.place.file]
            self._build_inputs = [*self._build_inputs, *blamed]
            self._finish(error.problems)
            return not isinstance(error, TimeLimitError)  # the script is still running in it
        except OSError as error:
            self._finish([problem_of(error)])
        else:
            if built.written or self.built is None:
                self._on_built(built)
            self.built, self._build_inputs = built, built.inputs
            self._finish(())
        return True

    def _clear_up(self) -> None:
        """Undo what a build that was stopped had begun."""
        if project := self._gallery.project:
            with (
                suppress(PnpError, OSError),
                staged(self.output or outputs.default_folder(project.id)),
            ):
                pass

    def _finish(self, problems: Sequence[Problem]) -> None:
        if problems != self._build_problems:
            self._on_problems(problems)
        self._build_problems = problems
        self._is_building = self._build_wanted.is_set()
        self._publish()


def _built_files(built: BuildReport, files: Mapping[str, str]) -> dict[str, Any]:
    documents = [
        {"id": name, "hash": files[path], "pages": page_count(built.folder / path)}
        for name, path in pdfs_of(built.game).items()
        if path in files
    ]
    return {"documents": documents, "table": files.get(outputs.save(built.game))}


def pdfs_of(game: str) -> dict[str, str]:
    sheets = {paper: outputs.print_pdf(game, paper) for paper in outputs.PAPERS}
    return {**sheets, "rules": outputs.rulebook_pdf(game)}
