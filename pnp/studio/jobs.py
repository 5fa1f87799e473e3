"""A command that a button started. It runs as it would in a terminal, in a process of its own."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pnp.errors import short_path

_PROGRESS = re.compile(r"([A-Z][^:]*): (\d+) of (\d+)")
_SEVERITY = re.compile(r"(error|warning|note): (.*)", re.I)
_WRITTEN = ("print/*", "balance/*", "workshop/*")  # where commands leave files to look at
_MOST_LINES = 2000
_STOPPING_SECONDS = 5


class Job:
    def __init__(self, arguments: Sequence[str], output: Path) -> None:
        """`output` is the game's output folder."""
        self._output = output
        self._lines: list[dict[str, str]] = []
        self._progress: dict[str, Any] | None = None
        self._url: str | None = None
        self._is_cancelled = False
        self._status = "running"
        self._pages: dict[str, int] = {}
        self.id = str(time.time_ns())
        self.files: list[Path] = []
        # -P keeps a project's own files, such as a click.py, from being imported.
        imports = os.pathsep.join(str(Path(each).resolve()) for each in sys.path if each)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", "pnp", *arguments],
            env=os.environ | {"PYTHONPATH": imports, "PYTHONIOENCODING": "utf-8"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        self._reader = threading.Thread(target=self._follow, daemon=True)
        self._reader.start()

    @property
    def is_running(self) -> bool:
        return self._status == "running"

    def cancel(self) -> None:
        """As Ctrl-C would; the last good files stay."""
        if self.is_running:
            self._is_cancelled = True
            self._process.terminate()
            self._reader.join(_STOPPING_SECONDS)
            self._process.kill()

    def describe(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "status": self._status,
            "progress": self._progress,
            "lines": list(self._lines),
            "url": self._url if self.is_running else None,
            "files": [
                {"name": file.name, "pages": self._pages.get(file.name, 0)} for file in self.files
            ],
        }

    def _follow(self) -> None:
        with self._process as process:
            for line in process.stdout or ():
                self._take(line.rstrip())
        try:
            self._find_files()
        finally:
            ending = "failed" if self._process.returncode else "done"
            self._status = "cancelled" if self._is_cancelled else ending

    def _take(self, line: str) -> None:
        if self._is_cancelled:
            return
        if found := _PROGRESS.fullmatch(line):
            self._progress = {"what": found[1], "done": int(found[2]), "total": int(found[3])}
        elif line.startswith('{"url"'):  # of `pnp play --json`
            self._url = json.loads(line)["url"]
        elif not line.startswith(("Usage: pnp", "Try 'pnp")):
            found = _SEVERITY.fullmatch(line)
            severity, text = (found[1].lower(), found[2]) if found else ("", line)
            self._lines.append({"severity": severity, "text": text})
            del self._lines[:-_MOST_LINES]

    def _find_files(self) -> None:
        """Those that the command named, and the PDFs of a folder that it named."""
        from pypdfium2 import PdfiumError

        from pnp.watch.pictures import page_count

        if self._process.returncode:
            return
        said = "\n".join(line["text"] for line in self._lines if not line["severity"])
        written = (file for pattern in _WRITTEN for file in sorted(self._output.glob(pattern)))
        found = [file for file in written if short_path(file) in said]
        found += [pdf for folder in found for pdf in sorted(folder.glob("*.pdf"))]
        named = [file for file in found if file.is_file() and not file.is_symlink()]
        for file in named:
            if file.suffix == ".pdf":
                with suppress(OSError, PdfiumError):
                    self._pages[file.name] = page_count(file)
        self.files = named
