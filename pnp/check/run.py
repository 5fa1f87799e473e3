"""Running every part of the checker. Each part is imported by the process that needs it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from operator import call
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING
from uuid import uuid4

from pnp import outputs
from pnp.check.built import Built
from pnp.check.freshness import check_manifest
from pnp.errors import Place, PnpError, Problem, failure, problem_of
from pnp.files import refuse_link
from pnp.game import open_game
from pnp.parallel import OnProgress, as_finished, no_progress, parallel_map, workers
from pnp.source.request import Request
from pnp.time_limit import supervised

if TYPE_CHECKING:
    from pnp.check.printed.sheets import Share
    from pnp.check.save.claims import Claim
    from pnp.check.save.survey import SaveSurvey

Findings = tuple[list[Problem], list["Claim"]]  # the claims are those that were borne out

# Each takes a Built and gives problems.
_PLAY, _PRINTED = "pnp.check.play", "pnp.check.printed"
_AGREEMENT = f"{_PLAY}.agreement:check_agreement"
_TABLE_PLAY = f"{_PLAY}.table_play:check_table_play"
_QUICK = (
    f"{_PRINTED}.rulebook:check_rulebook",
    f"{_PLAY}.written_games:check_written",
    "pnp.check.save.dialect:check_dialect",
    f"{_PLAY}.playable:check_playable",
    f"{_PRINTED}.images:check_stray_images",
)
_OF_RULES = ("check_written", "check_playable")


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
    with workers(1, light=True) as pool:
        surveying = pool.submit(supervised, partial(_survey, run))
        from pnp.check.pixels import SHARE_FAILED
        from pnp.check.printed.sheets import check_cards_and_sheets, shares_of

        problems, borne_out = list(check_manifest(built)), set["Claim"]()
        survey = next(as_finished([surveying])).result()
    shares = [partial(_check_share, run, share, [*survey.claims]) for share in shares_of(built)]

    def part(name: str) -> partial[Findings]:
        return partial(_check_part, run, name)

    # The longest come first, so that the cores finish together.
    if built.rules:
        jobs = [part(_AGREEMENT), shares[0], part(_TABLE_PLAY), *shares[1:]]
    else:
        jobs = [*shares, part(_TABLE_PLAY)]
    jobs += (part(name) for name in _QUICK if built.rules or not name.endswith(_OF_RULES))
    for done, (found, shown) in enumerate(parallel_map(call, jobs), 1):
        problems += found
        borne_out.update(shown)
        progress("Checking", done, len(jobs))
    if SHARE_FAILED in problems:
        whole = _guarded(lambda: check_cards_and_sheets(built))
        problems = [*(each for each in problems if each != SHARE_FAILED), *whole]
    problems += _guarded(lambda: survey.all_problems(built, borne_out))
    if problems:
        from pnp.check.save.script_lines import traced_to_source

        script = str((built.save or {}).get("LuaScript"))
        problems = list(traced_to_source(built.project, problems, built.rules, script))
    return CheckReport(built.project.title, built.folder, tuple(dict.fromkeys(problems)))


@lru_cache(maxsize=1)
def _open(run: _Run) -> Built:
    game = open_game(run.request)
    folder = run.folder or outputs.default_folder(game.project.id)
    return Built(folder.resolve(), game.project, game.rules)


def _survey(run: _Run) -> "SaveSurvey":
    from pnp.check.save.built_save import survey_save
    from pnp.check.save.survey import SaveSurvey

    try:
        return survey_save(_open(run))
    except PnpError as error:
        return SaveSurvey(tuple(error.problems))
    except OSError as error:
        return SaveSurvey((problem_of(error),))


def _check_part(run: _Run, name: str) -> Findings:
    return _guarded(lambda: resolve_name(name)(_open(run))), []


def _check_share(run: _Run, share: "Share", claims: Sequence["Claim"]) -> Findings:
    from pnp.check.pixels import check_share

    borne_out: list[Claim] = []
    return _guarded(lambda: check_share(_open(run), share, claims, borne_out)), borne_out


def _refuse_links(folder: Path) -> None:
    """Nothing is read through a link that leaves the output folder."""
    for name in (outputs.MANIFEST, "cards", "print", "tts"):
        refuse_link(folder, name)
        for path in (folder / name).rglob("*"):
            refuse_link(folder, path.relative_to(folder).as_posix())


def _guarded(part: Callable[[], Iterable[Problem]]) -> list[Problem]:
    found: list[Problem] = []
    try:
        found.extend(part())
    except PnpError as error:
        found += error.problems
    except OSError as error:
        found.append(problem_of(error))
    return found
