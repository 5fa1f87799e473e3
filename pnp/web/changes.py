"""Noticing saves.

Only the files that the last build read are looked at, by path. That works for a save by rename,
on a network drive, and for a list in a folder of thousands of other files.
"""

import threading
import time
from collections.abc import Iterable
from pathlib import Path

from pnp.build.cache.fingerprints import file_status

_POLL_SECONDS = 0.01
_QUIET_SECONDS = 0.015  # without a change, after which a save counts as finished
_IDLE_SHARE = 20  # rest this many times as long as a look takes
_MOST_FAVOURED = 4  # files of the last save
_RENAME_SECONDS = 0.5  # how long a file may be away or empty while an editor saves it


def _size(status: tuple[int, ...]) -> int:
    return status[1] if status else 0


class Watcher:
    def __init__(self, stop: threading.Event) -> None:
        self._stop = stop
        self._seen: dict[Path, tuple[int, ...]] = {}
        self._last_saved: list[Path] = []  # likely to be saved next, so looked at more often

    def follow(self, paths: Iterable[Path]) -> bool:
        """Add files. True if any is new, and so may have been saved unseen since it was read."""
        new = {path: file_status(path) for path in paths if path not in self._seen}
        self._seen |= new
        return bool(new)

    def wait(self, timeout: float | None) -> bool:
        """Return once a save has finished, or False after `timeout` seconds or when stopped."""
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        while True:
            started = time.monotonic()
            if (now := self._look()) != self._seen:
                break
            if started > deadline or self._rest((time.monotonic() - started) * _IDLE_SHARE):
                return False
        deadline = time.monotonic() + _RENAME_SECONDS
        while time.monotonic() < deadline and not self._stop.wait(_QUIET_SECONDS):
            before, now = now, self._look()
            is_away = any(_size(status) and not _size(now[at]) for at, status in self._seen.items())
            if now == before and not is_away:
                break
        saved = [path for path, status in now.items() if status != self._seen[path]]
        self._seen, self._last_saved = now, saved[:_MOST_FAVOURED]
        return True

    def _rest(self, seconds: float) -> bool:
        """True if stopped. It ends early when a file of the last save changes again."""
        for _ in range(max(1, round(seconds / _POLL_SECONDS))):
            if self._stop.wait(_POLL_SECONDS):
                return True
            if any(file_status(path) != self._seen[path] for path in self._last_saved):
                break
        return False

    def _look(self) -> dict[Path, tuple[int, ...]]:
        return {path: file_status(path) for path in self._seen}
