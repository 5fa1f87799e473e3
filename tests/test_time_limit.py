import os
import re
import threading
from functools import partial

import pytest

from pnp.errors import Problem
from pnp.parallel import parallel_map
from pnp.time_limit import TimeLimitError, run_in_process, run_in_thread, supervised

TOO_SLOW = Problem("too slow")
ENDLESS = partial(re.match, "(a*)*b", "a" * 60)


def endless_in_a_process(_):
    return run_in_process(ENDLESS, 0.2, TOO_SLOW)


def test_a_process_is_ended_at_the_limit_and_the_next_call_works():
    with pytest.raises(TimeLimitError, match="too slow"):
        endless_in_a_process(None)
    first = run_in_process(os.getpid, 60, TOO_SLOW)
    assert os.getpid() != first == run_in_process(os.getpid, 60, TOO_SLOW)


def test_the_limit_holds_inside_workers(monkeypatch):
    monkeypatch.setenv("PNP_JOBS", "2")
    with pytest.raises(TimeLimitError, match="too slow"):
        list(parallel_map(endless_in_a_process, [1, 2]))


def test_a_crash_is_not_called_slow():
    with pytest.raises(ChildProcessError):
        run_in_process(partial(os._exit, 3), 60, TOO_SLOW)


@pytest.mark.parametrize("run", [run_in_process, run_in_thread])
def test_answers_and_errors_reach_the_caller(run):
    assert run(partial(int, "12"), 60, TOO_SLOW) == 12
    with pytest.raises(ValueError, match="twelve"):
        run(partial(int, "twelve"), 60, TOO_SLOW)


def test_a_thread_is_left_behind_at_the_limit_and_does_no_more_limited_work():
    released, threads, done = threading.Event(), [], []

    def spin():
        threads.append(threading.current_thread())
        while not released.is_set():
            pass

    def job():
        run_in_thread(spin, 0.05, TOO_SLOW)
        run_in_thread(partial(done.append, True), 60, TOO_SLOW)

    with pytest.raises(TimeLimitError, match="too slow"):
        supervised(job)
    released.set()
    threads[0].join()
    assert not done
