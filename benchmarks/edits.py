"""How soon a saved cell or rule shows in the studio and in play.

The pages are clients on loopback, so the times leave out the browser's drawing.
"""

import argparse
import asyncio
import itertools
import json
import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from deck_job import write_job
from play import PNP, Page, served

from pnp.resources import named_games

REST_SECONDS = 1


class Edit(NamedTuple):
    game: str
    file: str
    words: str  # each save puts a number after them
    kind: str = "cell"  # a "new rule" puts lines before the words instead, so all code differs


EDITS = (
    Edit("200 cards", "cards.csv", "Copper Archer 3"),
    Edit("pepper-quay", "cards.csv", "Salt"),
    Edit("pepper-quay", "game.rules", "You have only", "rule"),
    Edit("pepper-quay", "game.rules", "\nplayers ", "new rule"),
    Edit("kingdom-realms", "realms.csv", "Titan Steps"),
    Edit("kingdom-realms", "game.rules", "choose another lane", "rule"),
    Edit("kingdom-realms", "game.rules", "\nplayers ", "new rule"),
    Edit("kingdom-realms", "game.rules", "The other player starts next", "printed rule"),
    Edit("gang-fight", "fighters.csv", "see her leave"),
    Edit("gang-fight", "game.rules", "Nobody falls", "rule"),
    Edit("gang-fight", "game.rules", "\nplayers ", "new rule"),
    Edit("gang-fight", "game.rules", "Fight each pairing once", "printed rule"),
)


def saver(folder: Path, edit: Edit) -> Callable[[int], float]:
    """What saves the edit with a number, and tells when."""
    text = (folder / edit.file).read_text(encoding="utf-8")
    assert edit.words in text, edit

    def save(number: int) -> float:
        lines = "".join(f"\nresult spare{each} = {each}" for each in range(number))
        new = lines + edit.words if edit.kind == "new rule" else f"{edit.words}{number}"
        edited = text.replace(edit.words, new, 1)
        (folder / edit.file).write_text(edited, encoding="utf-8")
        return time.perf_counter()

    return save


def in_the_studio(folder: Path, edit: Edit, numbers: range) -> list[float]:
    """Until the server has sent the new cards and mistakes, and a changed card's picture."""
    save, times = saver(folder, edit), []
    command = [*PNP, "watch", "--port", "0", "--no-open"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as watch:
        address = watch.stdout.readline().decode().split("/")[2]
        with closing(HTTPConnection(address, timeout=120)) as connection:

            def fetch(path: str) -> bytes:
                connection.request("GET", path)
                return connection.getresponse().read()

            def looks_when(is_building: bool) -> set[str]:
                answer = json.loads(fetch("/state/0"))
                while answer["state"]["building"] != is_building:
                    answer = json.loads(fetch(f"/state/{answer['version']}"))
                return {card["look"] for deck in answer["state"]["decks"] for card in deck["cards"]}

            try:
                for number in numbers:
                    before = looks_when(is_building=False)
                    time.sleep(3 * REST_SECONDS)  # it draws the cards ahead
                    saved = save(number)
                    changed = looks_when(is_building=True) - before
                    if changed or edit.kind in ("cell", "printed rule"):
                        fetch(f"/card/{changed.pop()}")
                    times.append(time.perf_counter() - saved)
            finally:
                watch.terminate()
    return times


async def in_play(folder: Path, edit: Edit, numbers: range, is_playing: bool) -> list[float]:
    """Until the host's page offers the new version, or before the start, until it shows it."""
    save, times, output = saver(folder, edit), [], folder / "output" / "played"
    with served(str(folder), output) as links:
        host = await Page.open(links["url"])

        async def go(wish: str, stage: str) -> None:
            await host.send(wish)
            await host.until(lambda state: state["room"]["stage"] == stage)

        for number in numbers:
            await go("start", "playing")  # which also clears the note of the last save
            if not is_playing:
                await go("abandon", "set-up")
            await asyncio.sleep(REST_SECONDS)
            built, saved = (output / "manifest.json").read_bytes(), save(number)
            await host.until(lambda state: state["room"]["offer" if is_playing else "note"])
            times.append(time.perf_counter() - saved)
            await go("update", "set-up")
            await host.until(lambda _, built=built: _manifest(output) not in (built, None))
        await host.socket.close()
    return times


def _manifest(output: Path) -> bytes | None:
    try:
        return (output / "manifest.json").read_bytes()
    except FileNotFoundError:  # in the middle of a commit
        return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5, help="the median is shown")
    parser.add_argument("--games", nargs="*", default=[edit.game for edit in EDITS])
    parser.add_argument("--kinds", nargs="*", default=[edit.kind for edit in EDITS])
    options = parser.parse_args()
    count = options.repeats
    for edit in (e for e in EDITS if e.game in options.games and e.kind in options.kinds):
        with TemporaryDirectory() as scratch:
            os.environ["PNP_CACHE"] = str(Path(scratch, "cache"))
            folder = Path(scratch, "game")
            if edit.game in named_games():
                shutil.copytree(named_games()[edit.game], folder)
            else:
                write_job(folder, 200)
            numbers = (range(start, start + count) for start in itertools.count(1, count))
            times = {"studio": in_the_studio(folder, edit, next(numbers))}
            for name, is_playing in (("in a game", True), ("before one", False)):
                times[name] = asyncio.run(in_play(folder, edit, next(numbers), is_playing))
        shown = (
            f"{name} {statistics.median(each):.2f} s (most {max(each):.2f})"
            for name, each in times.items()
        )
        print(f"{edit.game}, a {edit.kind}".ljust(32) + "   ".join(shown), flush=True)


if __name__ == "__main__":
    main()
