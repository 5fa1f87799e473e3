"""The tutorial on rules is followed step by step, and prints what the page says."""

import os
import re
import shlex
from pathlib import Path

from tests.source.lists import write
from tests.starter.test_docs import page


def apply_edit(file, diff):
    text = file.read_text(encoding="utf-8")
    for old, new in re.findall(r"((?:^-.*\n)+)((?:^\+.*\n)+)", diff, re.M):
        old, new = (re.sub("^.", "", lines, flags=re.M).rstrip("\n") for lines in (old, new))
        assert old in text
        text = text.replace(old, new)
    file.write_text(text, encoding="utf-8")


def run_commands(text, run_pnp):
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.M):
        program, *arguments = shlex.split(command)
        if program == "cd":
            os.chdir(*arguments)
            continue
        result = run_pnp(*arguments)
        assert result.exit_code == ("error:" in shown), result.output
        assert "warning" not in result.output
        assert " ".join(shown.split()) in " ".join(result.output.split())


def test_the_tutorial(tmp_path, monkeypatch, run_pnp):
    monkeypatch.chdir(tmp_path)
    found = re.findall(r"(.*?)^```(\w*)\n(.*?)^```", page("rules-tutorial.md"), re.M | re.S)
    for words, kind, text in found:
        if kind == "console":
            run_commands(text, run_pnp)
            continue
        name = re.findall(r"`(\w+\.(?:csv|yaml|rules|json))`", words)[-1]
        if kind == "diff":
            apply_edit(Path(name), text)
        else:
            write(Path(), name, text)

    assert Path("output/plunder/cards/cards/parrot.png").is_file()
    assert Path("output/plunder/balance/report.html").is_file()
