"""The build: every stage in order, redoing only what an edit reaches."""

from pathlib import Path

from pnp.build.cache.receipt import Receipt, receipt_store
from pnp.build.report import BuildReport
from pnp.parallel import OnProgress, no_progress
from pnp.source.request import Request


def build(
    request: Request, folder: Path | None = None, progress: OnProgress = no_progress
) -> BuildReport:
    """Bring the output folder up to date. On PnpError or OSError it is left as it was."""
    store = receipt_store(request, folder)
    receipt = store.load(Receipt)
    if receipt and receipt.holds():
        return receipt.report

    from pnp.build.pipeline import run_pipeline  # the heavy imports, spared when all is current

    report, receipt = run_pipeline(request, folder, progress)
    store.save(receipt)
    return report
