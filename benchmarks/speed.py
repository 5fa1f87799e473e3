"""Build times and peak memory at several deck sizes, beside protograf where it is installed."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from http.client import HTTPConnection
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

from deck_job import write_job, write_list

PNP = [sys.executable, "-m", "pnp"]
PEER_SCRIPT = Path(__file__).resolve().with_name("protograf_deck.py")


class Cost(NamedTuple):
    seconds: float
    megabytes: float | None = None  # of the largest process; Windows does not tell


def measure(command: Sequence[object], folder: Path) -> Cost:
    environment = {**os.environ, "PNP_CACHE": str(folder / "cache")}
    with TemporaryFile() as log:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), cwd=folder, env=environment, stdout=log, stderr=log
        )
        if hasattr(os, "wait4"):
            _, status, usage = os.wait4(process.pid, 0)
            megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        else:
            status, megabytes = process.wait(), None
        seconds = time.perf_counter() - started
        log.seek(0)
        said = log.read().decode(errors="replace")
    if status or "warning" in said.lower():  # with art left out, say, the times would mislead
        sys.exit(f"{command} did not do the whole job:\n{said[:2000]}")
    return Cost(seconds, megabytes)


def typical(run: Callable[[int], Cost], repeats: int) -> Cost:
    costs = [run(attempt) for attempt in range(1, repeats + 1)]
    peaks = [cost.megabytes for cost in costs if cost.megabytes]
    return Cost(statistics.median(cost.seconds for cost in costs), max(peaks, default=None))


def show(case: str, cost: Cost, peer: Cost | None = None) -> None:
    memory = f"{cost.megabytes:.0f} MB" if cost.megabytes else ""
    ratio = f"{peer.seconds / cost.seconds:.1f} x protograf" if peer else ""
    print(f"{case:<34}{cost.seconds:8.2f} s {memory:>8}  {ratio}", flush=True)


def cold_build(folder: Path, *game: str) -> Cost:
    for name in ("output", "cache"):
        shutil.rmtree(folder / name, ignore_errors=True)
    return measure([*PNP, "build", *game], folder)


def preview_delay(folder: Path, count: int, repeats: int) -> Cost:
    """From saving the list until the server has sent the changed card's picture."""
    command = [*PNP, "watch", "--port", "0", "--no-open"]
    environment = {**os.environ, "PNP_CACHE": str(folder / "cache")}
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as watch:
        address = watch.stdout.readline().decode().split("/")[2]
        with closing(HTTPConnection(address, timeout=120)) as connection:

            def fetch(path: str) -> bytes:
                connection.request("GET", path)
                return connection.getresponse().read()

            def state_when(holds: Callable[[dict], bool]) -> dict:
                answer = json.loads(fetch("/state/0"))
                while not holds(answer["state"]):
                    answer = json.loads(fetch(f"/state/{answer['version']}"))
                return answer["state"]

            def look_of(state: dict) -> str:
                return state["decks"][0]["cards"][2]["look"]

            def one_save(attempt: int) -> Cost:
                before = look_of(state_when(lambda state: not state["building"]))
                time.sleep(1)
                write_list(folder, count, edit=50 + attempt)
                started = time.perf_counter()
                state = state_when(lambda state: look_of(state) != before)
                fetch(f"/card/{look_of(state)}")
                return Cost(time.perf_counter() - started)

            try:
                return typical(one_save, repeats)
            finally:
                watch.terminate()


def run_deck(folder: Path, count: int, repeats: int, peer_python: str | None) -> Cost:
    write_job(folder, count)
    peer = None
    if peer_python:
        script = shutil.copy(PEER_SCRIPT, folder)  # protograf seeks art beside its script
        runs = [measure([peer_python, script, mode], folder) for mode in ("cards", "sheets")]
        peer = Cost(sum(run.seconds for run in runs), max(run.megabytes or 0 for run in runs))
        show(f"{count} cards, protograf", peer)

    def edited(attempt: int) -> Cost:
        write_list(folder, count, edit=attempt)
        return measure([*PNP, "build"], folder)

    cold = typical(lambda _: cold_build(folder), repeats)
    show(f"{count} cards, cold", cold, peer)
    show(f"{count} cards, one edited", typical(edited, repeats), peer)
    unchanged = typical(lambda _: measure([*PNP, "build"], folder), repeats)
    show(f"{count} cards, nothing changed", unchanged, peer)
    show(f"{count} cards, save to preview", preview_delay(folder, count, repeats))
    return cold


def run_bundled(folder: Path, game: str, repeats: int) -> None:
    show(f"{game}, cold", typical(lambda _: cold_build(folder, game), repeats))
    show(f"{game}, check", typical(lambda _: measure([*PNP, "check", game], folder), repeats))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, nargs="*", default=[50, 200, 2000])
    parser.add_argument("--games", nargs="*", default=["kingdom-realms", "gang-fight"])
    parser.add_argument("--repeats", type=int, default=5, help="the median is shown")
    parser.add_argument(
        "--protograf",
        metavar="PYTHON",
        default=sys.executable if find_spec("protograf") else None,
        help="a Python that has protograf, if this one has not",
    )
    options = parser.parse_args()
    if not options.protograf:
        print("protograf is not installed, so there are no ratios; see --protograf.")
    with TemporaryDirectory() as scratch:
        root = Path(scratch)
        colds = {
            count: run_deck(root / str(count), count, options.repeats, options.protograf)
            for count in options.cards
        }
        if {200, 2000} <= colds.keys():
            print(
                f"2000 cards take {colds[2000].seconds / colds[200].seconds:.1f} x the time of 200"
            )
        for game in options.games:
            run_bundled(root, game, options.repeats)
        for case, command in (
            ("pnp --help", [*PNP, "--help"]),
            ("importing click", [sys.executable, "-c", "import click"]),
        ):
            show(case, typical(lambda _, command=command: measure(command, root), options.repeats))


if __name__ == "__main__":
    main()
