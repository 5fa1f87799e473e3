"""One build from source to committed output."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from pnp import outputs
from pnp.build.cache.fingerprints import FOLDER, MISSING, Inputs, fresh_output
from pnp.build.cache.folders import source_folders
from pnp.build.cache.last_build import LastBuild
from pnp.build.cache.memory import Memory, forget_old_builds, memory_store
from pnp.build.laid_out_cards import LaidOutCards
from pnp.build.output_files import OutputFiles
from pnp.build.ownership import ExistingOutput
from pnp.build.report import BuildReport, Changes
from pnp.commit.staging import Staging, staged
from pnp.errors import PnpError, Problem, raise_errors
from pnp.game import Game, open_game
from pnp.manifest import BuiltCard, Manifest, source_name
from pnp.parallel import OnProgress, dismiss_workers
from pnp.source.model import Project
from pnp.source.project.completing import SettingsError
from pnp.source.request import Request
from pnp.table.links import folder_warnings
from pnp.table.plan import TablePlan
from pnp.table.planning import plan_table
from pnp.time_limit import TimeLimitError


def run_pipeline(
    request: Request, chosen: Path | None, progress: OnProgress
) -> tuple[BuildReport, LastBuild]:
    started_ns = time.time_ns()
    try:
        game = open_game(request)
    except SettingsError as error:
        if error.project.rules:
            raise
        game = Game(error.project, None)  # it holds the errors; go on to find the layouts' too
    project = game.project
    folder = (chosen or outputs.default_folder(project.id)).resolve()
    store = memory_store(folder)
    memory = store.load(Memory) or Memory()
    inputs = Inputs(started_ns, memory.files)
    inputs.use(project.inputs)

    problems = list(project.problems)
    try:
        plan = plan_table(project, game.rules)
    except PnpError as error:
        plan = TablePlan((), ())
        problems += error.problems
    problems += (*plan.problems, *folder_warnings(folder))
    laid_out = LaidOutCards(project, inputs, memory.cards, progress, plan.props)
    problems += laid_out.problems

    with _all_at_once(game, problems), staged(folder, progress) as staging:
        existing = ExistingOutput(folder, memory)
        output_files = OutputFiles(game, plan, laid_out, existing, memory, inputs)
        output_files.make(progress)
        dismiss_workers()
        made = sorted(output_files.made.values(), key=lambda each: each.path)
        problems += (problem for each in made for problem in each.problems)
        inputs.use(source_folders(project, list(inputs.used), folder))
        manifest = _manifest(project, laid_out, inputs, {each.path: each.content for each in made})
        listing = staging.write(outputs.MANIFEST, manifest.encode())
        written = _commit(staging, existing, manifest, listing)
        contents = {**manifest.files, outputs.MANIFEST: listing}
        files = inputs.used | {
            folder / path: fresh_output(folder / path, content)
            for path, content in contents.items()
        }
        store.save(Memory(laid_out.reusable, output_files.made, files))
    if not memory.made:
        forget_old_builds()

    cards = [card for deck in project.decks for card in deck.cards]
    listed = project.document.file
    report = BuildReport(
        game=project.id,
        title=project.title,
        folder=folder,
        faces=len(cards),
        copies=sum(card.copies for card in cards),
        problems=tuple(dict.fromkeys(problems)),
        inputs=tuple(inputs.used),
        source=str(listed) if listed.is_absolute() else request.game,
    )
    changes = Changes.between(existing.manifest.cards if existing.manifest else {}, manifest.cards)
    return replace(report, changes=changes, written=written), LastBuild(
        report, files, project.online
    )


@contextmanager
def _all_at_once(game: Game, problems: list[Problem]) -> Iterator[None]:
    """Stop at any error among `problems` or within, and then report every stage's, last."""
    try:
        raise_errors(problems)
        yield
    except PnpError as error:
        from pnp.build.other_problems import other_problems

        found = dict.fromkeys((*problems, *error.problems, *other_problems(game)))
        kind = TimeLimitError if isinstance(error, TimeLimitError) else PnpError
        raise kind(*sorted(found, key=lambda each: each.severity == "error")) from None


def _manifest(
    project: Project, laid_out: LaidOutCards, inputs: Inputs, files: dict[str, str]
) -> Manifest:
    sources = {
        name: found.content
        for file, found in inputs.used.items()
        if (name := source_name(file, project.folder))
        and not found.content.startswith((FOLDER, MISSING))
    }
    cards = {
        card.key: BuiltCard(card.name, card.copies, laid_out.stamps[card.key].name)
        for _, card in project.faces()
    }
    return Manifest(project.id, dict(sorted(sources.items())), cards, files, laid_out.credits)


def _commit(
    staging: Staging, existing: ExistingOutput, manifest: Manifest, listing: str
) -> tuple[str, ...]:
    """`listing` is the hash of the staged manifest."""
    replaced, removed = existing.plan(manifest.files)
    if not replaced and not removed and existing.content(outputs.MANIFEST) == listing:
        return ()
    staging.commit(replaced, removed)
    return (*replaced, outputs.MANIFEST)
