"""Work spread over the machine's cores."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, TypeVar

from pnp.errors import failure
from pnp.time_limit import POLL_SECONDS, TimeLimitError, end_idle_threads, supervised

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Job = TypeVar("Job")
Answer = TypeVar("Answer")

# Told what is being done, how much of it is finished, and how much there is.
OnProgress = Callable[[str, int, int], None]

_MOST_STARTED_EARLY = 4  # the project may turn out to be small

# Within `same_workers`: the pool that is between two stages, if any, with its size.
_idle: ContextVar[list[tuple[int, "Executor"]] | None] = ContextVar("idle", default=None)
_chores: ContextVar[Iterator[bool]] = ContextVar("chores")


def no_progress(what: str, done: int, total: int) -> None:
    """For callers that show none."""


def cores() -> int:
    """How many processes to use; the variable PNP_JOBS overrides it."""
    chosen = os.environ.get("PNP_JOBS", "")
    if chosen.isdecimal() and int(chosen):
        return int(chosen)
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, 61)  # Windows allows no more


@contextmanager
def workers(jobs: int, *, light: bool = False) -> Iterator["Executor"]:
    """A process per core. `light` work leaves a core to the caller, and gets threads where
    processes would have to be spawned."""
    from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

    count = max(1, min(cores() - 1 if light else cores(), jobs))
    idle = _idle.get()
    if idle and (light or 1 < count <= idle[0][0]):
        count, pool = idle.pop()
    else:
        _end_idle_workers()
        is_threaded = (cores() == 1 or _start_method() == "spawn") if light else count == 1
        pool = ThreadPoolExecutor(count) if is_threaded else _processes(count)
    is_kept = False
    try:
        yield pool
        if is_kept := idle is not None and not isinstance(pool, ThreadPoolExecutor):
            _idle.set([(count, pool)])
    except BrokenExecutor:
        message = "a worker process was stopped, perhaps for lack of memory; set PNP_JOBS=1"
        raise failure(message) from None
    except (KeyboardInterrupt, GeneratorExit, TimeLimitError):  # other jobs may be as slow
        stop_workers(pool)
        raise
    finally:
        if not is_kept:
            pool.shutdown(cancel_futures=True)


@contextmanager
def same_workers(chores: Iterable[object] = ()) -> Iterator[None]:
    """Within this, one stage's processes go on to the next, which spares starting others. The
    caller goes on with `chores`, a step at a time, while it waits for them."""
    outer, outer_chores = _idle.set([]), _chores.set(True for _ in chores)
    try:
        yield
    finally:
        _end_idle_workers()
        _idle.reset(outer)
        _chores.reset(outer_chores)


def head_start(shared: str, get_ready: Callable[[], None], *, light: bool) -> None:
    """Within `same_workers`, have workers `get_ready` while the caller does.

    A forked worker has the caller's imports, so it waits for `shared`, which both need."""
    if cores() == 1:
        return
    if _start_method() == "fork":
        import_module(shared)
    count = 1 if light else cores()
    _idle.set([(count, pool := _processes(count))])
    for _ in range(min(count, _MOST_STARTED_EARLY)):
        pool.submit(get_ready)


def dismiss_workers() -> None:
    """Within `same_workers`, no stage follows. They end while the caller goes on."""
    for _, pool in _idle.get() or ():
        stop_workers(pool)


def has_head_start() -> bool:
    return bool(_idle.get())


def workers_are_at_hand() -> bool:
    """Whether heavy work can start at once, on workers that are running or can be forked."""
    if (idle := _idle.get()) and idle[0][0] > 1:
        return True
    _end_idle_workers()
    return _start_method() == "fork"


def _end_idle_workers() -> None:
    if idle := _idle.get():
        stop_workers(pool := idle.pop()[1])
        pool.shutdown(cancel_futures=True)


def parallel_map(work: Callable[[Job], Answer], jobs: Sequence[Job]) -> Iterator[Answer]:
    """`work` of each job, in order. Both must pickle, as workers may be spawned."""
    if min(cores(), len(jobs)) < 2:
        yield from (supervised(partial(work, job)) for job in jobs)
        return
    with workers(len(jobs)) as pool:
        waiting = [pool.submit(supervised, partial(work, job)) for job in jobs][::-1]
        while waiting:
            yield next(as_finished([waiting.pop()])).result()


def as_finished(futures: Iterable["Future[Answer]"]) -> Iterator["Future[Answer]"]:
    """Like `as_completed`, which on Windows would wait on through a Ctrl-C."""
    from concurrent.futures import FIRST_COMPLETED, wait

    waiting = set(futures)
    while waiting:
        is_idle = not any(each.done() for each in waiting)
        if is_idle and next(_chores.get(iter(())), False):
            continue
        finished, waiting = wait(waiting, POLL_SECONDS, FIRST_COMPLETED)
        yield from finished


def stop_workers(pool: "Executor") -> None:
    """End a pool's processes in the middle of their work. Threads are left to finish."""
    # Python 3.14 offers this as `kill_workers`.
    for process in list((getattr(pool, "_processes", None) or {}).values()):
        process.kill()
    if results := getattr(pool, "_result_queue", None):
        results._writer.close()  # or the pool would wait for the rest of a half-sent answer


def in_own_process() -> "Executor":
    """One long-lived worker, for work that must not slow this process's threads."""
    return _processes(1)


def _start_method() -> str:
    import multiprocessing
    import threading

    end_idle_threads()
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    must_spawn = multiprocessing.get_start_method(allow_none=True) == "spawn"
    return "fork" if can_fork and not must_spawn else "spawn"


def _processes(count: int) -> "Executor":
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # A spawned worker would otherwise import Python files that lie in a stranger's project.
    os.environ["PYTHONSAFEPATH"] = "1"
    return ProcessPoolExecutor(count, get_context(_start_method()), initializer=_prepare_worker)


def _prepare_worker() -> None:
    keep_freed_memory()
    _follow_parent()


def keep_freed_memory() -> None:
    """glibc would hand each picture's memory back at once; fresh pages cost a tenth of a build."""
    if sys.platform != "linux":
        return
    import ctypes

    trim_threshold, mmap_threshold, most_arenas = -1, -3, -8
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(trim_threshold, 128 << 20)
        mallopt(mmap_threshold, 32 << 20)
        mallopt(most_arenas, 1)  # a thread's own arena would ignore these


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it if it is killed."""
    import multiprocessing
    import signal
    import threading

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=wait, daemon=True).start()
