"""The build: every stage in order, redoing only what an edit reaches."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path

from pnp.build.cache.compiled import compiled_once
from pnp.build.cache.last_build import LastBuild, last_build_store
from pnp.build.report import BuildReport
from pnp.parallel import OnProgress, head_start, no_progress, same_workers
from pnp.source.request import Request

_FOR_LAYOUT = ("pnp.layout.engine", "pnp.build.laid_out_cards", "pnp.build.jobs")
_FOR_THE_SAVE = ("pnp.commit.lock", "pnp.table.save", "pnp.simtable.table", "pnp.build.thumbnails")


def build(
    request: Request,
    folder: Path | None = None,
    progress: OnProgress = no_progress,
    *,
    is_new_process: bool = False,
) -> BuildReport:
    """Bring the output folder up to date. On PnpError or OSError it is left as it was.

    A new process has its imports still to do, so its workers start on theirs at once."""
    store = last_build_store(request, folder)
    last_build = store.load(LastBuild)
    if last_build and last_build.is_current():
        return last_build.report

    compiled = compiled_once() if is_new_process else nullcontext()
    with compiled, same_workers(_chores()):
        if is_new_process:
            # After an edit, the imports for drawing wait until the cards are laid out.
            modules = _FOR_LAYOUT if last_build else (*_FOR_LAYOUT, "pnp.build.card_images")
            head_start("pnp.source.model", partial(_get_ready, modules), light=bool(last_build))
        from pnp.build.pipeline import run_pipeline  # heavy, and spared when all is current
        from pnp.source.settings.base import knowing

        with knowing(last_build.settings if last_build else {}) as settings:
            report, last_build = run_pipeline(request, folder, progress)
    store.save(replace(last_build, settings=settings))
    return report


def _get_ready(modules: Sequence[str]) -> None:
    with compiled_once():
        for module in modules:
            import_module(module)
        import_module("PIL.Image").preinit()


def _chores() -> Iterator[object]:
    yield from map(import_module, _FOR_THE_SAVE)
    yield import_module("pnp.simtable.engine").compiled_modules()
