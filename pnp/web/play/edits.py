"""Rebuilding the game whenever its source is saved, while people play."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, wait
from importlib import import_module
from pathlib import Path

from pnp.build import build
from pnp.build.report import BuildReport
from pnp.errors import PnpError, Problem, problem_of
from pnp.parallel import in_own_process, stop_workers
from pnp.source.request import Request
from pnp.time_limit import POLL_SECONDS, TimeLimitError
from pnp.web.changes import Watcher
from pnp.web.play.edition import Edition, open_edition

_PLAY_FIRST_SECONDS = 2.0  # the first page gets the cores before the builder starts up


def _warm_up() -> None:
    import_module("pnp.build.pipeline")


class Edits(threading.Thread):
    """A second process builds, so that moves stay quick."""

    def __init__(
        self,
        request: Request,
        output: Path | None,
        built: BuildReport,
        on_edition: Callable[[Edition], object],
        on_mistakes: Callable[[Sequence[Problem]], object],
    ) -> None:
        super().__init__(daemon=True)
        self._request, self._output = request, output
        self._on_edition, self._on_mistakes = on_edition, on_mistakes
        self._ending = threading.Event()
        self._watcher = Watcher(self._ending)
        self._watcher.follow(built.inputs)

    def __enter__(self) -> None:
        self.start()

    def __exit__(self, *error: object) -> None:
        self._ending.set()
        self.join(2)

    def run(self) -> None:
        is_saved = self._watcher.wait(_PLAY_FIRST_SECONDS)
        while not self._ending.is_set():
            with in_own_process() as process:
                process.submit(_warm_up)
                while (is_saved or self._watcher.wait(None)) and self._rebuild(process):
                    is_saved = False
                is_saved = False
                stop_workers(process)

    def _rebuild(self, process: Executor) -> bool:
        """False if `process` can build no more."""
        try:
            future = process.submit(build, self._request, self._output)
            while not wait([future], POLL_SECONDS).done:
                if self._ending.is_set():
                    return False
            built = future.result()
            self._watcher.follow(built.inputs)
            self._on_edition(open_edition(self._request, built.folder))
        except PnpError as error:
            self._watcher.follow(each.place.file for each in error.problems if each.place.file)
            self._on_mistakes(error.problems)
            return not isinstance(error, TimeLimitError)  # the script is still running in it
        except OSError as error:
            self._on_mistakes([problem_of(error)])
        except Exception as error:  # the process died, or pnp has a fault
            self._on_mistakes([Problem(f"the files could not be built: {error}")])
            return False
        return True
