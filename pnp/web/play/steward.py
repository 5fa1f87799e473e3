"""The one thread that touches the room. It also lets time pass, and keeps the game on disk."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from math import inf

from pnp.errors import PnpError, Problem, problem_of
from pnp.time_limit import TimeLimitError, supervised
from pnp.web.play.room import Room

_KEEPING_SECONDS = 0.5  # after a change; moves in quick succession are written once
_Job = tuple[Callable[[], object], Future[None]]


class Steward:
    def __init__(self, room: Room, on_problems: Callable[[Sequence[Problem]], None]) -> None:
        self.room = room
        self._on_problems = on_problems
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._step_due = self._keeping_due = inf

    def __enter__(self) -> "Steward":
        self._thread.start()
        self.ask(self.room.keep)
        return self

    def __exit__(self, *error: object) -> None:
        self._jobs.put(None)
        self._thread.join(2)

    def ask(self, work: Callable[[], object]) -> Future[None]:
        """Do something to the room, and then bring the pages up to date."""
        done: Future[None] = Future()
        done.set_running_or_notify_cancel()
        self._jobs.put((work, done))
        return done

    def _run(self) -> None:
        while True:
            rest = min(self._step_due, self._keeping_due) - time.monotonic()
            if rest <= 0:
                self._guarded(self._do_what_is_due)
                rest = 0
            try:
                job = self._jobs.get(timeout=None if rest == inf else rest)
            except queue.Empty:
                continue
            if job is None:
                self._guarded(self.room.keep)
                return
            self._guarded(job[0])
            self._guarded(self._after_a_change)
            job[1].set_result(None)

    def _after_a_change(self) -> None:
        self.room.publish()
        now, wait = time.monotonic(), self.room.game.wait()
        self._keeping_due = min(self._keeping_due, now + _KEEPING_SECONDS)
        self._step_due = inf if wait is None else min(self._step_due, now + wait)

    def _do_what_is_due(self) -> None:
        room = self.room
        if self._keeping_due <= time.monotonic():
            self._keeping_due = inf
            room.keep()
            room.publish()
        if self._step_due <= time.monotonic():
            self._step_due = inf
            if room.game.step():
                self._after_a_change()
            elif (wait := room.game.wait()) is not None:
                self._step_due = time.monotonic() + wait

    def _guarded(self, work: Callable[[], object]) -> None:
        try:
            supervised(work)
        except TimeLimitError as error:
            self._on_problems(error.problems)
            self.room.start_afresh(f"The game was stopped: {error}")
            self.room.publish()
        except PnpError as error:
            self._on_problems(error.problems)
        except OSError as error:
            self._on_problems([problem_of(error)])
        except Exception:  # a fault of pnp's must not end everyone's game
            logging.getLogger(__name__).exception("pnp play has a fault")
