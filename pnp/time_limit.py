"""Time limits for users' Lua and art. Both run as native code, which Python cannot interrupt.

So the work runs elsewhere while the caller waits, and the caller can always give up or take a
Ctrl-C. `run_in_process` is for a function whose arguments pickle. `run_in_thread` is for Lua,
whose state cannot leave this process. Both work on every system, in any thread or worker.
"""

import atexit
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from pnp.errors import PnpError, Problem

Answer = TypeVar("Answer")

POLL_SECONDS = 0.1  # on Windows, Ctrl-C is seen only between waits


class TimeLimitError(PnpError):
    """Work passed its time limit."""


def run_in_process(work: Callable[[], Answer], seconds: float, problem: Problem) -> Answer:
    """Give what `work` returns, or raise what it raises. After `seconds` it is ended, and
    TimeLimitError tells `problem`. If it crashes, as for lack of memory, ChildProcessError.

    `work` must pickle: a `functools.partial` of a module's function does. The process is kept for
    the next call, and imports only what `work` needs."""
    try:
        process = _idle_processes.pop()
    except IndexError:
        process = _Process()
    started = time.monotonic()
    try:
        succeeded, outcome = process.ask(work, seconds)
    except BaseException as error:
        process.end()
        if not isinstance(error, EOFError | OSError):
            raise
        if time.monotonic() - started >= seconds:
            raise TimeLimitError(problem) from None
        raise ChildProcessError("the work crashed, perhaps for lack of memory") from None
    _idle_processes.append(process)
    if not succeeded:
        raise outcome
    answer: Answer = outcome
    return answer


def run_in_thread(work: Callable[[], Answer], seconds: float, problem: Problem) -> Answer:
    """Give what `work` returns, or raise what it raises. After `seconds` of processor time,
    TimeLimitError tells `problem`.

    A thread cannot be ended, so one that is stuck runs on until the process ends, and whatever it
    was using must not be touched again. Its native code must release the interpreter's lock."""
    thread = threading.current_thread()
    if not isinstance(thread, _Thread):
        return supervised(lambda: run_in_thread(work, seconds, problem))
    if thread.is_abandoned:
        raise SystemExit
    outer = thread.limit
    thread.limit = outer or (seconds, problem)
    try:
        return work()
    finally:
        thread.limit = outer


def supervised(work: Callable[[], Answer]) -> Answer:
    """Run `work`, which may call `run_in_thread` very often, so that those calls cost next to
    nothing. A TimeLimitError then ends all of `work`, and is raised from here."""
    if isinstance(threading.current_thread(), _Thread):
        return work()
    try:
        thread = _idle_threads.pop()
    except IndexError:
        thread = _Thread()
        thread.start()
    succeeded, outcome = thread.ask(work)
    _idle_threads.append(thread)
    if not succeeded:
        raise outcome
    answer: Answer = outcome
    return answer


def end_idle_threads() -> None:
    """A process can be forked safely only while it has one thread."""
    with suppress(IndexError):
        while thread := _idle_threads.pop():
            thread.end()


def _outcome(work: Callable[[], Any]) -> tuple[bool, Any]:
    try:
        return True, work()
    except BaseException as error:
        return False, error


class _Thread(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="pnp-limited", daemon=True)
        self._asked: SimpleQueue[Callable[[], Any] | None] = SimpleQueue()
        self._answered: SimpleQueue[tuple[bool, Any]] = SimpleQueue()
        self.limit: tuple[float, Problem] | None = None  # a new tuple for each call
        self.is_abandoned = False

    def run(self) -> None:
        while work := self._asked.get():
            self._answered.put(_outcome(work))

    def end(self) -> None:
        self._asked.put(None)
        self.join()

    def ask(self, work: Callable[[], Any]) -> tuple[bool, Any]:
        watched, since = None, 0.0
        try:
            self._asked.put(work)
            while True:
                with suppress(Empty):
                    return self._answered.get(timeout=POLL_SECONDS)
                if (limit := self.limit) is not watched:
                    watched, since = limit, time.process_time()
                elif limit and time.process_time() - since > limit[0]:
                    raise TimeLimitError(limit[1])
        except BaseException:
            self.is_abandoned = True
            self._asked.put(None)
            raise


class _Process:
    def __init__(self) -> None:
        from subprocess import DEVNULL, PIPE, Popen

        start = "import sys; sys.path[:] = sys.argv[1:]; import pnp.time_limit as m; m._serve()"
        command = [sys.executable, "-P", "-c", start, *sys.path]
        self._process: Any = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)

    def ask(self, work: Callable[[], Any], seconds: float) -> Any:
        import pickle

        pickle.dump((pickle.dumps(work), seconds), self._process.stdin)
        self._process.stdin.flush()
        try:
            return pickle.load(self._process.stdout)
        except pickle.UnpicklingError:
            raise EOFError from None

    def end(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()


def _serve() -> None:
    """The other end of a `_Process`. It ends itself at the limit, even if its parent is gone."""
    import faulthandler
    import pickle
    import signal

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    while True:
        pickled, seconds = pickle.load(sys.stdin.buffer)
        work = pickle.loads(pickled)
        faulthandler.dump_traceback_later(seconds, exit=True)  # needs no interpreter lock
        outcome = _outcome(work)
        faulthandler.cancel_dump_traceback_later()
        try:
            answer = pickle.dumps(outcome)
        except Exception:  # such as a panic in Rust
            answer = pickle.dumps((False, ChildProcessError(str(outcome[1]))))
        answers.write(answer)
        answers.flush()


def _end_idle_processes() -> None:
    while _idle_processes:
        _idle_processes.pop().end()


def _forget_parents_helpers() -> None:
    _idle_threads.clear()
    _inherited.extend(_idle_processes)
    _idle_processes.clear()


_idle_threads: list[_Thread] = []
_idle_processes: list[_Process] = []
_inherited: list[_Process] = []  # kept, as dropping a running process prints a warning
atexit.register(_end_idle_processes)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_parents_helpers)
