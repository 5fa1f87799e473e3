"""The times of builds and checks, beside protograf where it is installed.

A machine's speed drifts, so each round runs every case once, and a ratio is of one round's times.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from deck_job import PICTURES, write_job, write_list

PNP = [sys.executable, "-P", "-m", "pnp"]
PEER_SCRIPT = Path(__file__).resolve().with_name("protograf_deck.py")
EDITS_A_ROUND = 3
LARGE = 2000


def start(command: Sequence[object], folder: Path, log: object) -> subprocess.Popen:
    environment = {**os.environ, "PNP_CACHE": str(folder / "cache")}
    words = list(map(str, command))
    return subprocess.Popen(words, cwd=folder, env=environment, stdout=log, stderr=log)


def seconds(command: Sequence[object], folder: Path) -> float:
    with TemporaryFile() as log:
        started = time.perf_counter()
        status = start(command, folder, log).wait()
        taken = time.perf_counter() - started
        log.seek(0)
        said = log.read().decode(errors="replace")
    if status or "warning" in said.lower():  # with art left out, say, the times would mislead
        sys.exit(f"{command} did not do the whole job:\n{said[:2000]}")
    return taken


def memory(command: Sequence[object], folder: Path) -> str:
    """Linux only. The sum counts the pages that processes share once."""
    process, largest, total = start(command, folder, subprocess.DEVNULL), 0, 0
    while process.poll() is None:
        time.sleep(0.05)
        with suppress(OSError, LookupError):
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            uses = [_memory_of(pid) for pid in (process.pid, *children)]
            largest = max(largest, *(use["Rss:"] for use in uses))
            total = max(total, sum(use["Pss:"] for use in uses))
    return f"largest process {largest * 1024 / 1e6:.0f} MB, all {total * 1024 / 1e6:.0f} MB"


def _memory_of(pid: object) -> dict[str, int]:
    lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()[1:]
    return {line.split()[0]: int(line.split()[1]) for line in lines}


def empty(folder: Path) -> Path:
    for name in ("output", "cache"):
        shutil.rmtree(folder / name, ignore_errors=True)
    return folder


def one_round(root: Path, number: int, options: argparse.Namespace) -> dict[str, float]:
    job, times = root / "job", {}
    if options.protograf:  # half before pnp and half after
        times["protograf"] = seconds([options.protograf, PEER_SCRIPT.name, "cards"], job)
    times["cold"] = seconds([*PNP, "build"], empty(job))
    times["check"] = seconds([*PNP, "check"], job)
    edits = []
    for edit in range(1, EDITS_A_ROUND + 1):
        write_list(job, options.cards, number * EDITS_A_ROUND + edit, options.pictures)
        edits.append(seconds([*PNP, "build"], job))
    times["one edit"] = statistics.median(edits)
    times["nothing changed"] = seconds([*PNP, "build"], job)
    if options.protograf:
        times["protograf"] += seconds([options.protograf, PEER_SCRIPT.name, "sheets"], job)
    if options.large:
        times[f"{LARGE} cold"] = seconds([*PNP, "build"], empty(root / "large"))
        times[f"{LARGE} check"] = seconds([*PNP, "check"], root / "large")
    for game in options.games:
        times[f"{game} cold"] = seconds([*PNP, "build", game], empty(root))
        times[f"{game} check"] = seconds([*PNP, "check", game], root)
    return times


def show(name: str, values: Sequence[float], unit: str) -> None:
    middle, spread = statistics.median(values), f"{min(values):.2f} to {max(values):.2f}"
    print(f"{name:<44}{middle:8.2f} {unit}  ({spread})")


def report(times: dict[str, list[float]], games: Sequence[str]) -> None:
    for name, values in times.items():
        show(name, values, "s")
    ratios = [("protograf", each) for each in ("cold", "one edit", "nothing changed")]
    ratios += [(f"{each}check", f"{each}cold") for each in ("", f"{LARGE} ")]
    ratios += [(f"{LARGE} cold", "cold"), *((f"{game} check", f"{game} cold") for game in games)]
    for over, under in ratios:
        if over in times:
            pairs = zip(times[over], times[under], strict=True)
            show(f"{over} / {under}", [one / other for one, other in pairs], "x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cards", type=int, default=200)
    parser.add_argument("--pictures", type=int, default=PICTURES, help="that the cards share")
    parser.add_argument("--large", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--games", nargs="*", default=["kingdom-realms", "gang-fight"])
    parser.add_argument("--rounds", type=int, default=5, help="the median is shown")
    parser.add_argument(
        "--protograf",
        metavar="PYTHON",
        default=sys.executable if find_spec("protograf") else None,
        help="a Python that has protograf, if this one has not",
    )
    options = parser.parse_args()
    if not options.protograf:
        print("protograf is not installed, so there are no ratios to it; see --protograf.")
    with TemporaryDirectory() as scratch:
        root, times = Path(scratch), defaultdict(list)
        write_job(root / "job", options.cards, options.pictures)
        shutil.copy(PEER_SCRIPT, root / "job")  # protograf seeks art beside its script
        if options.large:
            write_job(root / "large", LARGE, options.pictures)
        for number in range(options.rounds):
            for name, taken in one_round(root, number, options).items():
                times[name].append(taken)
        report(times, options.games)
        if options.large and sys.platform == "linux":
            print(f"{LARGE} cold:", memory([*PNP, "build"], empty(root / "large")))
            print(f"{LARGE} check:", memory([*PNP, "check"], root / "large"))


if __name__ == "__main__":
    main()
