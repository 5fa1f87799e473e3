"""The project file that `pnp init` writes, as a designer reads it."""

import re

import pytest

from pnp.starter import LAYOUTS
from tests.source.lists import write


@pytest.fixture
def written(tmp_path, run_pnp):
    def from_list(text, *options):
        listed = write(tmp_path, "list.csv", text)
        result = run_pnp("init", tmp_path / "new", "--from", listed, *options)
        assert result.exit_code == 0, result.output
        return (tmp_path / "new/pnp.yaml").read_text(encoding="utf-8")

    return from_list


def test_a_refused_role_is_stated_and_an_unused_one_is_a_comment(written):
    text = written("Name,Cost\nFox,1\n", "--column", "cost=none")
    assert re.findall(r"^ +(\w+): none\b", text, re.M) == ["quantity", "cost"]
    assert re.search(r"^ +# flavour:", text, re.M)


def test_a_column_is_quoted_only_where_yaml_needs_it(written):
    text = written("Name,null\nFox,Runs\n", "--column", "text=null")
    assert re.search(r"^ +name: Name\b", text, re.M)
    assert re.search(r'^ +text: "null"', text, re.M)


def test_the_other_starter_layouts_are_offered(written):
    assert set(re.findall(r"starter/(\w+)", written("Name\nFox\n"))) >= set(LAYOUTS)
