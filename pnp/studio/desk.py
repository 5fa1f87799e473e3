"""The game that is open in the studio, and the commands that run on it."""

import os
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import click

from pnp import outputs
from pnp.build.report import BuildReport
from pnp.errors import PnpError, Problem, failure
from pnp.resources import named_games
from pnp.source.cells import is_link
from pnp.source.lists.files import LIST_SUFFIXES
from pnp.source.project.opening import open_source
from pnp.source.request import Request
from pnp.studio.forms import arguments_for, reading_arguments
from pnp.studio.jobs import Job
from pnp.studio.shelf import Shelf
from pnp.watch.preview import Preview

ACTIONS = ("print", "play", "check", "simulate", "install", "publish")
_BUILD_SECONDS = 10.0
_OWN_ARGUMENTS = {"play": ["--json", "--no-open"]}


class Desk:
    """One game is open at a time, and every page shows that one."""

    def __init__(
        self,
        shelf: Shelf,
        commands: Mapping[str, click.Command],
        on_problems: Callable[[Sequence[Problem]], None],
        on_built: Callable[[BuildReport], None],
    ) -> None:
        self.shelf = shelf
        self.commands = commands
        self.preview: Preview | None = None
        self.jobs: dict[str, Job] = {}
        self.opened = 0  # counts the games, so that a page can tell that its own is gone
        self._reports = on_problems, on_built
        self._watch: threading.Thread | None = None
        self._changing = threading.RLock()

    def watch(self, request: Request, output: Path | None) -> None:
        """Open a game as the command line names it, from the current folder."""
        with self._changing:
            self.close()
            self.preview = Preview(request, output, *self._reports)
            self.opened += 1
            self._watch = threading.Thread(target=self.preview.run)
            self._watch.start()
            if source := self._own_source():
                self.shelf.remember(source)

    def open(self, game: str) -> None:
        """Open a game of the start page. Its files are built in its own folder, and those of a
        game that comes with pnp in the folder for projects. Nothing is trusted."""
        game = game.strip().strip('"')
        with self._changing:
            if game in named_games() or is_link(game):
                home = self.shelf.folder
                home.mkdir(parents=True, exist_ok=True)
            else:
                source = (self.shelf.folder / Path(game).expanduser()).resolve()
                if not game or not source.exists():
                    raise failure(f"there is no file or folder `{game}`; check the path")
                if source.is_dir():
                    _refuse_folder_without_game(source)
                game, home = str(source), source if source.is_dir() else source.parent
            if self.preview and game in (self.preview.request.game, str(self._own_source())):
                return
            self.close()
            os.chdir(home)
            self.watch(Request(game), None)

    def trust(self) -> None:
        """Until this game is closed. It is never stored."""
        with self._changing:
            preview = self.current()
            self.watch(replace(preview.request, trust=True), preview.output)

    def close(self) -> None:
        with self._changing:
            if self.preview and self._watch:
                self.preview.stop()
                for job in self.jobs.values():
                    job.cancel()
                self._watch.join()
            self.preview, self.jobs = None, {}

    def settled(self) -> Preview | None:
        """The open game, once any change of game has finished."""
        with self._changing:
            return self.preview

    def current(self) -> Preview:
        if self.preview is None:
            raise failure("no game is open; choose one on the start page")
        return self.preview

    def run(self, action: str, values: Mapping[str, str]) -> None:
        if action == "check" and not self.current().wait_for_build(_BUILD_SECONDS):
            raise failure("the files are still being built; check them when they are up to date")
        with self._changing:
            preview, output = self.current(), self.output_folder()
            if action in self.jobs and self.jobs[action].is_running:
                raise failure("this is running already; wait for it, or cancel it")
            arguments = [
                action,
                *arguments_for(self.commands[action], values),
                *_OWN_ARGUMENTS.get(action, ()),
                *reading_arguments(preview.request),
                f"--output={output}",
                *("--", preview.request.game),
            ]
            self.jobs = self.jobs | {action: Job(arguments, output)}

    def output_folder(self) -> Path:
        preview = self.current()
        if preview.project is None:
            raise failure("the cards could not be read yet; correct the errors above first")
        return (preview.output or outputs.default_folder(preview.project.id)).resolve()

    def source_folder(self) -> Path | None:
        """None for a game that comes with pnp, which is to be copied and not edited."""
        source = self._own_source()
        return source and (source if source.is_dir() else source.parent)

    def _own_source(self) -> Path | None:
        game = self.current().request.game
        return Path(game).resolve() if not is_link(game) and Path(game).exists() else None


def is_game_at_hand(folder: Path) -> bool:
    """A project or one card list. A folder of pictures, such as a desktop, has to be named."""
    endings = (*LIST_SUFFIXES, ".yaml.txt")
    has_files = any(each.name.lower().endswith(endings) for each in folder.iterdir())
    try:
        return has_files and not open_source(Request(str(folder))).is_finished
    except PnpError as error:
        return error.problems[0].place.file != folder  # a broken project is still one


def _refuse_folder_without_game(folder: Path) -> None:
    try:
        open_source(Request(str(folder)))
    except PnpError as error:
        if error.problems[0].place.file == folder:
            raise
