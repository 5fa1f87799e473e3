import re
from pathlib import Path

import pytest

from tests.projects import write_project


@pytest.fixture
def rows():
    return [
        {"name": "Ash", "qty": "2", "cost": "1", "type": "Tree and leaf", "colour": "#205030"},
        {"name": "Elm", "qty": "1", "cost": "3", "type": "Tree", "colour": "#a03030"},
        {"name": "=Fox", "qty": "3", "cost": "10", "type": "Beast", "colour": "#303080"},
    ]


@pytest.fixture
def project(tmp_path, rows):
    return write_project(tmp_path / "project", rows)


@pytest.fixture
def run(project, tmp_path, run_pnp):
    def run_print(*flags):
        result = run_pnp("print", project, "-o", tmp_path / "out", *flags)
        wrote = re.match(r"Wrote (.*?)(?: \(\d+ cards?\))?$", result.stdout, re.M)
        result.file = wrote and Path(wrote[1])
        return result

    return run_print
