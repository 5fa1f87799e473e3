"""Running every part of the checker."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from uuid import uuid4

from pnp import outputs
from pnp.check.built import Built
from pnp.check.freshness import check_manifest
from pnp.check.play.agreement import check_agreement
from pnp.check.play.playable import check_playable
from pnp.check.play.table_play import check_table_play
from pnp.check.print.images import check_images, check_stray_images
from pnp.check.print.pdfs import check_pdfs
from pnp.check.print.rulebook import check_rulebook
from pnp.check.save.built_save import check_save
from pnp.check.save.dialect import check_dialect
from pnp.check.save.script_lines import traced_to_source
from pnp.errors import Place, PnpError, Problem, failure, problem_of
from pnp.game import open_game
from pnp.parallel import OnProgress, no_progress, parallel_map
from pnp.source.request import Request

Part = Callable[[Built], Iterable[Problem]]

# Slowest first, and then the images in small shares, so that the cores finish together.
_PARTS: tuple[Part, ...] = (
    check_pdfs,
    check_table_play,
    check_save,
    check_agreement,
    check_rulebook,
    check_dialect,
    check_playable,
    check_stray_images,
)
_IMAGES_A_SHARE = 8


@dataclass(frozen=True, slots=True)
class CheckReport:
    title: str
    folder: Path
    problems: tuple[Problem, ...]

    @property
    def passed(self) -> bool:
        return not any(problem.severity == "error" for problem in self.problems)


@dataclass(frozen=True, slots=True)
class _Run:
    """Workers get this and open the game themselves, as a project's own rules do not pickle."""

    request: Request
    folder: Path | None
    id: str


def check_build(
    request: Request, folder: Path | None = None, progress: OnProgress = no_progress
) -> CheckReport:
    """Compare a build with its source and its rules model, changing nothing."""
    run = _Run(request, folder, uuid4().hex)
    built = _open(run)
    if not any((built.folder / name).exists() for name in (outputs.MANIFEST, "cards", "tts")):
        message = "there is no build here; run `pnp build` first, or give -o"
        raise failure(message, Place(built.folder))
    starts = range(0, sum(1 for _ in built.project.faces()), _IMAGES_A_SHARE)
    images: list[Part] = [
        partial(check_images, share=slice(at, at + _IMAGES_A_SHARE)) for at in starts
    ]
    jobs: list[tuple[_Run, Part]] = [(run, part) for part in (*_PARTS, *images)]
    problems = list(check_manifest(built))
    for done, found in enumerate(parallel_map(_run_part, jobs), 1):
        problems += found
        progress("Checking", done, len(jobs))
    traced = traced_to_source(built.project, problems)
    return CheckReport(built.project.title, built.folder, tuple(dict.fromkeys(traced)))


@lru_cache(maxsize=1)
def _open(run: _Run) -> Built:
    game = open_game(run.request)
    folder = run.folder or outputs.default_folder(game.project.id)
    return Built(folder.resolve(), game.project, game.rules)


def _run_part(job: tuple[_Run, Part]) -> list[Problem]:
    run, part = job
    found: list[Problem] = []
    try:
        found.extend(part(_open(run)))
    except PnpError as error:
        found += error.problems
    except OSError as error:
        found.append(problem_of(error))
    return found
