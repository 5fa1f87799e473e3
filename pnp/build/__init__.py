"""The build: every stage in order, redoing only what an edit reaches."""

from pathlib import Path

from pnp.build.cache.last_build import LastBuild, last_build_store
from pnp.build.report import BuildReport
from pnp.parallel import OnProgress, no_progress
from pnp.source.request import Request


def build(
    request: Request, folder: Path | None = None, progress: OnProgress = no_progress
) -> BuildReport:
    """Bring the output folder up to date. On PnpError or OSError it is left as it was."""
    store = last_build_store(request, folder)
    last_build = store.load(LastBuild)
    if last_build and last_build.is_current():
        return last_build.report

    from pnp.build.pipeline import run_pipeline  # the heavy imports, spared when all is current

    report, last_build = run_pipeline(request, folder, progress)
    store.save(last_build)
    return report
