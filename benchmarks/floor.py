"""Where the processor's time goes in a cold build and a check of the benchmark's job.

The floor is the time in the libraries that decode, draw and encode pixels. Each command runs in a
new process on one core, with a stopwatch round the functions below.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import threading
import time
from collections import Counter, defaultdict
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

DRAWING = "pypdfium2.raw:FPDF_RenderPageBitmapWithMatrix"
READING = "pnp.source.project.loading:load_source"
FLOOR = {
    "build": {
        "decoding and scaling the art": ["pnp.render.artwork:_load_cached"],
        "rasterising": [DRAWING],
        "encoding the PNGs": ["pnp.render.png:_file", "pnp.render.raster:Raster.filtered"],
        "encoding the sheets": ["pnp.render.jpeg:encode_jpeg"],
    },
    "check": {
        "decoding the art": ["pnp.check.printed.art:_read_raster"],
        "rasterising the PDF": [DRAWING],
        "decoding the PNGs": ["pnp.render.png_reading:lazy_pixels", "pnp.render.png_reading:_rows"],
        "decoding the sheets": ["pnp.check.save.pictures:_Sheet.pixels"],
    },
}
REST = {
    "build": {
        "reading the source": [READING],
        "laying out the cards": [
            "pnp.layout.engine:LayoutEngine.lay_out",
            "pnp.render.stamp:compile_drawing",
        ],
        "moving pixels between the libraries": ["pnp.build.jobs:ImagesJob.run"],
        "hashing and writing files": ["pnp.commit.staging:Staging.write"],
        "the PDFs": ["pnp.build.jobs:PrintJob.run", "pnp.render.artwork:encode_for_print"],
        "the save and its thumbnail": [
            "pnp.table.save:save_files",
            "pnp.simtable.picture:thumbnail",
        ],
    },
    "check": {
        "reading the source": [READING],
        "comparing pixels": [
            "pnp.check.printed.images:image_shows",
            "pnp.check.save.pictures:Pictures.bears_out",
        ],
        "holding the cards against the source": [
            "pnp.check.printed.cards:Cards._hold_against_source"
        ],
    },
}
IMPORTS = {"build": "pnp.build.pipeline", "check": "pnp.check.run"}


def timed_run(command: str) -> dict[str, float]:
    spent, stacks = Counter(), defaultdict(lambda: [0.0])

    def stopwatch(function, name):
        def timed(*arguments, **named):
            started, inner = time.thread_time(), stacks[threading.get_ident()]
            inner.append(0.0)
            try:
                return function(*arguments, **named)
            finally:
                taken = time.thread_time() - started
                spent[name] += taken - inner.pop()
                inner[-1] += taken

        return timed

    from pnp.cli import main
    from pnp.parallel import keep_freed_memory

    keep_freed_memory()  # as a worker does
    for name, functions in (FLOOR[command] | REST[command]).items():
        for module, path in (each.split(":") for each in functions):
            *holder, last = path.split(".")
            owner = getattr(import_module(module), *holder) if holder else import_module(module)
            plain = getattr(owner, last)
            ours = (each for key, each in list(sys.modules.items()) if key.startswith("pnp."))
            for user in (owner, *(each for each in ours if vars(each).get(last) is plain)):
                setattr(user, last, stopwatch(plain, name))
    import_module(IMPORTS[command])
    spent["starting Python, and imports"] = time.process_time()
    sys.argv[1:] = [command]
    try:
        main()
    except SystemExit as end:
        assert not end.code
    return {**spent, "all else": time.process_time() - spent.total()}


def main() -> None:
    from deck_job import PICTURES, write_job
    from speed import empty

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=PICTURES, help="that the cards share")
    parser.add_argument("--rounds", type=int, default=5, help="the median is shown")
    options = parser.parse_args()
    runs = {command: [] for command in FLOOR}
    with TemporaryDirectory() as scratch:
        write_job(job := Path(scratch, "job"), 200, options.pictures)
        environment = {**os.environ, "PNP_CACHE": str(job / "cache"), "PNP_JOBS": "1"}
        for _ in range(options.rounds):
            empty(job)
            for command, found in runs.items():
                words = [sys.executable, Path(__file__).resolve(), command]
                ran = subprocess.run(
                    words, cwd=job, env=environment, capture_output=True, check=True
                )
                found.append(json.loads(ran.stdout.splitlines()[-1]))
    for command, found in runs.items():
        medians = {name: statistics.median(each[name] for each in found) for name in found[0]}
        floor = {name: medians.pop(name) for name in FLOOR[command]}
        print(command)
        sums = {"THE FLOOR": sum(floor.values())}, {"IN ALL": sum((floor | medians).values())}
        for name, taken in (floor | sums[0] | medians | sums[1]).items():
            print(f"  {name:<40}{taken:6.2f} s")


if __name__ == "__main__":
    if sys.argv[1:] in ([command] for command in FLOOR):
        print(json.dumps(timed_run(sys.argv[1])))
    else:
        main()
