import os

from pnp import parallel


def test_a_spawned_worker_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "multiprocessing.py").write_text("open('ran', 'w')", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    monkeypatch.setattr(parallel, "_start_method", lambda: "spawn")
    with parallel._processes(1) as pool:
        assert pool.submit(os.getpid).result() != os.getpid()
    assert not (tmp_path / "ran").exists()
