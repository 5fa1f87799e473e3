"""Publish, install and a print service's export change their folder whole, or not at all."""

import errno
from pathlib import Path

import pytest


@pytest.mark.parametrize("name", ["publish", "install", "print"])
def test_a_failure_at_any_point_leaves_the_old_files(
    name, orchard, tmp_path, contents, monkeypatch
):
    options, folder = {
        "publish": ([], orchard.workshop),
        "install": (["--saves", tmp_path / "Saves"], tmp_path / "Saves"),
        "print": (["--format", "game-crafter"], orchard.output / "print/orchard-game-crafter"),
    }[name]
    orchard.run(name, *options)
    before = contents(folder)
    orchard.edit("fruit.csv", "Pear,Soft", "Quince,Hard")
    orchard.run("build")
    rename, write = Path.rename, Path.write_bytes
    entered = []

    def interrupted(file, target):
        if file.name.startswith("new-") and entered.append(file) is None and len(entered) == 2:
            raise KeyboardInterrupt
        return rename(file, target)

    def too_large(file, data):
        if file.name.startswith("new-"):
            raise OSError(errno.EFBIG, "File too large")
        return write(file, data)

    for method, failing in (("rename", interrupted), ("write_bytes", too_large)):
        with monkeypatch.context() as patch:
            patch.setattr(Path, method, failing)
            said = orchard.run(name, *options, status=1)
        assert contents(folder) == before
        assert not list(tmp_path.rglob("*.pnp-[ds]*"))
    assert "file too large" in said
    assert folder.name in said.splitlines()[-1]

    (folder / ".notes.txt.123.pnp-draft").touch()  # as the first release could leave
    orchard.run(name, *options)
    assert contents(folder) != before
    assert not list(folder.glob("*.pnp-draft"))
