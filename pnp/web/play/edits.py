"""Following the game's source while people play."""

import gc
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from functools import partial
from math import inf
from pathlib import Path

from pnp.build import build
from pnp.build.report import BuildReport
from pnp.errors import PnpError, Problem, problem_of
from pnp.parallel import in_own_process, stop_workers
from pnp.render.stamp import compile_drawing
from pnp.source.model import Project
from pnp.source.request import Request
from pnp.time_limit import POLL_SECONDS, TimeLimitError, supervised
from pnp.web.changes import Watcher
from pnp.web.play.edition import Edition, built_rulebook, open_edition

_PLAY_FIRST_SECONDS = 0.5  # the pages get the cores before the build does


def _rehearse(project: Project, key: str) -> None:
    """Lay out a card, so that the first save finds its layout and fonts loaded."""
    from pnp.layout.engine import LayoutEngine

    supervised(lambda: compile_drawing(LayoutEngine(project).drawing_of(key)))


class Edits(threading.Thread):
    """A save is offered at once. A second process then builds the files and the rulebook."""

    def __init__(
        self,
        request: Request,
        output: Path | None,
        built: BuildReport,
        edition: Edition,
        on_edition: Callable[[Edition], object],
        on_rulebook: Callable[[bytes | None], object],
        on_mistakes: Callable[[Sequence[Problem]], object],
    ) -> None:
        super().__init__(daemon=True)
        self._request, self._output, self._edition = request, output, edition
        self._on_edition, self._on_rulebook = on_edition, on_rulebook
        self._on_mistakes = on_mistakes
        self._ending = threading.Event()
        self._watcher = Watcher(self._ending)
        self._watcher.follow(built.inputs)
        self._builder: Executor | None = None

    def __enter__(self) -> None:
        self.start()

    def __exit__(self, *error: object) -> None:
        self._ending.set()
        self.join(2)

    def run(self) -> None:
        building: Future[BuildReport] | None = None
        build_due, is_latest = inf, True
        project = self._edition.project
        untried = {(deck.id, card.layout): card.key for deck, card in project.faces()}
        while not self._ending.is_set():
            if self._watcher.notice(POLL_SECONDS):
                is_sound = self._tried(self._offer)
                build_due = time.monotonic() + _PLAY_FIRST_SECONDS if is_sound else inf
                is_latest = False
            elif building and building.done():
                self._tried(partial(self._take, building, is_latest))
                building = None
            elif not building and time.monotonic() > build_due:
                self._builder = self._builder or in_own_process()
                building, build_due = self._builder.submit(build, self._request, self._output), inf
                is_latest = True
                gc.collect()  # now, or the garbage of many saves would hold up a later one
            elif untried:
                self._tried(partial(_rehearse, project, untried.pop(next(iter(untried)))))
        self._stop_builder()

    def _offer(self) -> None:
        work = partial(open_edition, self._request, self._edition.folder, self._edition)
        edition = self._watcher.read(lambda: supervised(work))
        self._watcher.follow(edition.memory.files)
        self._on_edition(edition)
        self._edition = edition

    def _take(self, build: Future[BuildReport], is_latest: bool) -> None:
        error = build.exception()
        if isinstance(error, TimeLimitError) or not isinstance(error, PnpError | OSError | None):
            self._stop_builder()  # the script is still running in it, or it has died
        if not is_latest:
            return
        built = build.result()
        self._watcher.follow(built.inputs)
        self._edition.rulebook = built_rulebook(built.folder)
        self._on_rulebook(self._edition.rulebook)

    def _tried(self, work: Callable[[], None]) -> bool:
        try:
            work()
            return True
        except PnpError as error:
            self._watcher.follow(each.place.file for each in error.problems if each.place.file)
            self._on_mistakes(error.problems)
        except OSError as error:
            self._on_mistakes([problem_of(error)])
        except Exception as error:  # a process died, or pnp has a fault
            self._on_mistakes([Problem(f"the files could not be built: {error}")])
        return False

    def _stop_builder(self) -> None:
        if self._builder:
            stop_workers(self._builder)
            self._builder.shutdown()
            self._builder = None
