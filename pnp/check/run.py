"""Running every part of the checker."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from uuid import uuid4

from pnp import outputs
from pnp.check.built import Built
from pnp.check.freshness import check_manifest
from pnp.check.play.agreement import check_agreement
from pnp.check.play.playable import check_playable
from pnp.check.play.table_play import check_table_play
from pnp.check.play.written_games import check_written
from pnp.check.printed.images import check_stray_images, is_huge
from pnp.check.printed.rulebook import check_rulebook
from pnp.check.printed.sheets import WHOLE, Share, check_cards_and_sheets, shares_of
from pnp.check.save.built_save import check_save
from pnp.check.save.dialect import check_dialect
from pnp.check.save.script_lines import traced_to_source
from pnp.errors import Place, PnpError, Problem, failure, problem_of
from pnp.files import refuse_link
from pnp.game import open_game
from pnp.parallel import OnProgress, no_progress, parallel_map
from pnp.source.request import Request

Part = Callable[[Built], Iterable[Problem]]

# These follow the sheets and the save. The slowest is first, so that the cores finish together.
_OTHER_PARTS: tuple[Part, ...] = (
    check_table_play,
    check_agreement,
    check_written,
    check_rulebook,
    check_dialect,
    check_playable,
    check_stray_images,
)
_SHARE_FAILED = Problem("a share of the print sheets has a fault")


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
    if not built.project.trusted:
        _refuse_links(built.folder)
    shares = shares_of(built)
    groups: list[tuple[Part, ...]] = [(partial(_check_share, share=each),) for each in shares]
    if any(map(is_huge, built.project.decks)):  # both would hold its image at once
        groups[0] += (check_save,)
    else:
        groups.append((check_save,))
    jobs = [(run, group) for group in (*groups, *((part,) for part in _OTHER_PARTS))]
    problems = list(check_manifest(built))
    for done, found in enumerate(parallel_map(_run_parts, jobs), 1):
        problems += found
        progress("Checking", done, len(jobs))
    if _SHARE_FAILED in problems:
        whole = _run_parts((run, (check_cards_and_sheets,)))
        problems = [*(each for each in problems if each != _SHARE_FAILED), *whole]
    script = str((built.save or {}).get("LuaScript")) if problems else ""
    traced = traced_to_source(built.project, problems, built.rules, script)
    return CheckReport(built.project.title, built.folder, tuple(dict.fromkeys(traced)))


@lru_cache(maxsize=1)
def _open(run: _Run) -> Built:
    game = open_game(run.request)
    folder = run.folder or outputs.default_folder(game.project.id)
    return Built(folder.resolve(), game.project, game.rules)


def _check_share(built: Built, share: Share) -> Iterable[Problem]:
    problems = check_cards_and_sheets(built, share)
    return problems if share == WHOLE else [_SHARE_FAILED for _ in islice(problems, 1)]


def _refuse_links(folder: Path) -> None:
    """Nothing is read through a link that leaves the output folder."""
    for name in (outputs.MANIFEST, "cards", "print", "tts"):
        refuse_link(folder, name)
        for path in (folder / name).rglob("*"):
            refuse_link(folder, path.relative_to(folder).as_posix())


def _run_parts(job: tuple[_Run, tuple[Part, ...]]) -> list[Problem]:
    run, parts = job
    found: list[Problem] = []
    for part in parts:
        try:
            found.extend(part(_open(run)))
        except PnpError as error:
            found += error.problems
        except OSError as error:
            found.append(problem_of(error))
    return found
