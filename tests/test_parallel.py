import multiprocessing
import os
import threading
from concurrent.futures import Future
from functools import partial
from importlib import import_module

from pnp import parallel


def test_a_spawned_worker_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "multiprocessing.py").write_text("open('ran', 'w')", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    monkeypatch.setattr(parallel, "_start_method", lambda: "spawn")
    with parallel._processes(1) as pool:
        assert pool.submit(os.getpid).result() != os.getpid()
    assert not (tmp_path / "ran").exists()


def process_ids(light=False):
    with parallel.workers(2, light=light) as pool:
        pool.submit(int).result()
        return set(pool._processes)


def test_stages_share_their_workers_which_end_with_the_last(monkeypatch):
    monkeypatch.setenv("PNP_JOBS", "2")
    with parallel.same_workers():
        first = process_ids()
        assert first <= process_ids()
    assert not first & {child.pid for child in multiprocessing.active_children()}


def test_the_caller_does_its_chores_only_while_it_waits():
    awaited, steps = Future(), []

    def chores():
        yield steps.append("first")
        yield awaited.set_result(3)
        yield steps.append("last")

    timer = threading.Timer(10, awaited.set_result, [0])
    timer.start()
    with parallel.same_workers(chores()):
        answers = [each.result() for each in parallel.as_finished([awaited])]
    timer.cancel()
    timer.join()
    assert (answers, steps) == ([3], ["first"])


def test_a_worker_with_a_head_start_has_done_its_imports(monkeypatch):
    monkeypatch.setenv("PNP_JOBS", "2")
    with parallel.same_workers():
        parallel.head_start("json", partial(import_module, "missing"), light=True)  # fails quietly
        assert parallel.has_head_start()
        assert len(process_ids(light=True)) == 1
    with parallel.same_workers():
        parallel.head_start("json", partial(import_module, "wave"), light=True)
        with parallel.workers(1, light=True) as pool:
            assert pool.submit(eval, "'wave' in __import__('sys').modules").result()
    assert not parallel.has_head_start()
