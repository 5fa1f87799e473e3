"""One command changes a folder at a time. The system frees the lock if its holder is killed."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from pnp.files import digest
from pnp.resources import cache_folder

_RETRY_SECONDS = 0.2


@contextmanager
def locked(folder: Path, waiting: Callable[[], None]) -> Iterator[None]:
    """The lock is in the user's cache folder, so it leaves nothing in `folder`, and works when
    that is on a network drive. With no usable cache folder, there is no lock."""
    file = cache_folder() / "locks" / digest(os.fsencode(str(folder).casefold()))
    lock = FileLock(file, timeout=_RETRY_SECONDS)
    try:
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            while not lock.is_locked:
                try:
                    lock.acquire()
                except Timeout:
                    waiting()
            os.utime(file)  # locks unused for a month are removed
        yield
    finally:
        lock.release()
