"""One build of a folder at a time. The system frees the lock if its holder is killed."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

_RETRY_SECONDS = 0.05

if sys.platform == "win32":
    import msvcrt

    def _open(folder: Path) -> int:
        return os.open(folder / ".pnp-lock", os.O_CREAT | os.O_RDWR | os.O_TEMPORARY)

    def _is_held_elsewhere(descriptor: int) -> bool:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError:
            return True
        return False

else:
    import fcntl

    def _open(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY)

    def _is_held_elsewhere(descriptor: int) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:  # any other failure is a network drive that has no locks
            return isinstance(error, BlockingIOError | PermissionError)
        return False


@contextmanager
def locked(folder: Path, waiting: Callable[[], None]) -> Iterator[None]:
    descriptor = _open(folder)
    try:
        while _is_held_elsewhere(descriptor):
            waiting()
            time.sleep(_RETRY_SECONDS)
        yield
    finally:
        os.close(descriptor)
