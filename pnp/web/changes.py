"""Noticing saves.

Only the files that the last build read are looked at, by path. That works for a save by rename,
on a network drive, and for a list in a folder of thousands of other files.
"""

import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from stat import S_ISREG
from typing import TypeVar

from pnp.build.cache.fingerprints import file_status

Answer = TypeVar("Answer")
Statuses = dict[Path, tuple[int, ...]]

_POLL_SECONDS = 0.01
_QUIET_SECONDS = 0.015  # without a change, after which a save counts as finished
_IDLE_SHARE = 20  # rest this many times as long as a look takes
_MOST_FAVOURED = 12  # files that are looked at during a rest too
_RENAME_SECONDS = 0.5  # how long a file may be away or empty while an editor saves it


def _size(status: tuple[int, ...]) -> int:
    return status[1] if status else 0


class Watcher:
    def __init__(self, stop: threading.Event) -> None:
        self._stop = stop
        self._seen: Statuses = {}
        self._latest: Statuses = {}  # as found at the time `_looked_at`
        self._looked_at = 0.0
        self._favoured: list[Path] = []  # those saved lately, and then the first to be read

    def follow(self, paths: Iterable[Path]) -> bool:
        """Add files. True if any is new, and so may have been saved unseen since it was read."""
        new = {path: file_status(path) for path in paths if path not in self._seen}
        self._seen |= new
        files = (path for path, status in new.items() if status and S_ISREG(status[0]))
        self._favour(*self._favoured, *files)
        return bool(new)

    def wait(self, timeout: float | None) -> bool:
        """Return once a save has finished, or False after `timeout` seconds or when stopped."""
        if has_begun := self.notice(timeout):
            self._await_end()
        return has_begun

    def notice(self, timeout: float | None) -> bool:
        """Like `wait`, but as soon as a save begins. Follow it with `read`."""
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        while True:
            self._looked_at, self._latest = time.monotonic(), self._look()
            if self._latest != self._seen:
                return True
            took = time.monotonic() - self._looked_at
            if self._looked_at > deadline or self._rest(took * _IDLE_SHARE):
                return False

    def read(self, work: Callable[[], Answer]) -> Answer:
        """What `work` makes of the finished save. Most saves are over when they are noticed, so
        it starts at once. It runs again if the files were still being written."""
        noticed, answers = self._latest, []
        try:
            answers += [] if self._is_away() else [work()]
        except Exception:
            if self._await_end() == noticed:
                raise
        else:
            if self._await_end() == noticed and answers:
                return answers[0]
        return work()

    def _await_end(self) -> Statuses:
        deadline = time.monotonic() + _RENAME_SECONDS
        while time.monotonic() < deadline:
            if self._stop.wait(max(0.0, self._looked_at + _QUIET_SECONDS - time.monotonic())):
                break
            before, self._looked_at, self._latest = self._latest, time.monotonic(), self._look()
            if self._latest == before and not self._is_away():
                break
        now = self._latest
        saved = [path for path, status in now.items() if status != self._seen[path]]
        self._seen = dict(now)
        self._favour(*saved, *self._favoured)
        return now

    def _favour(self, *paths: Path) -> None:
        self._favoured = list(dict.fromkeys(paths))[:_MOST_FAVOURED]

    def _is_away(self) -> bool:
        return any(_size(old) and not _size(self._latest[at]) for at, old in self._seen.items())

    def _rest(self, seconds: float) -> bool:
        """True if stopped. It ends early when a favoured file changes."""
        for _ in range(max(1, round(seconds / _POLL_SECONDS))):
            if self._stop.wait(_POLL_SECONDS):
                return True
            if any(file_status(path) != self._seen[path] for path in self._favoured):
                break
        return False

    def _look(self) -> Statuses:
        return {path: file_status(path) for path in self._seen}
