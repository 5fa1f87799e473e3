import multiprocessing
import os
import sys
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


def test_the_caller_imports_what_it_will_need_while_it_waits(tmp_path, monkeypatch):
    (tmp_path / "needed_later.py").write_text("import sys; sys.awaited.set_result(3)")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "awaited", Future(), raising=False)
    timer = threading.Timer(10, sys.awaited.set_result, [0])
    timer.start()
    with parallel.same_workers(["needed_later"]):
        answers = [each.result() for each in parallel.as_finished([sys.awaited])]
    timer.cancel()
    timer.join()
    assert answers == [3]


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
