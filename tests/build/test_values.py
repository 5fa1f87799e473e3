"""An edit of the project's values lays out again only the cards that may read them."""

import pytest

from pnp.build.cache.fingerprints import Inputs
from pnp.build.laid_out_cards import LaidOutCards
from pnp.game import open_game
from pnp.source.request import Request
from tests.projects import numbered, write_project

LAYOUT = """
vars: {{inner: "{inner}"}}
parts: {{label: {{draw: [{{text: "{part}", size: 9}}]}}}}
draw: [{{text: "{text} {{{{ inner }}}}", size: 9}}, {{use: label, top: 40}}]
"""


def before_and_after(folder, text="a", inner="b", part="c"):
    """The face's layout with the cost of gold at 1, then at 2, and at 2 from nothing."""
    results = []
    for cost, is_fresh in ((1, True), (2, False), (2, True)):
        values = f"values: {{other: 7, gold: {{cost: {cost}, name: Gold}}}}"
        write_project(folder, numbered(1), more=values)
        (folder / "layouts/face.yaml").write_text(LAYOUT.format(text=text, inner=inner, part=part))
        project = open_game(Request(str(folder))).project
        remembered = {} if is_fresh else results[-1].reusable
        results.append(LaidOutCards(project, Inputs(2**62, {}), remembered))
        assert not results[-1].problems
    return [each.by_key[project.decks[0].cards[0].key] for each in results]


@pytest.mark.parametrize("place", ["text", "inner", "part"])
@pytest.mark.parametrize(
    "reading",
    [
        "{{ values.gold.cost }}",
        "{{ values.Gold.COST }}",
        "{{ values.gold.cost + values.other }}",
        "{{ values['gold'].cost }}",
        "{{ values.gold['cost'] }}",
        "{{ values.gold.get('cost') }}",
        "{{ (values.gold if values.other else none).cost }}",
        "{% set all = values %}{{ all.gold.cost }}",
        "{% for key, each in values.gold.items() %}{{ each }}{% endfor %}",
    ],
)
def test_a_card_that_reads_the_value_is_laid_out_again(place, reading, tmp_path):
    first, edited, fresh = before_and_after(tmp_path, **{place: reading})
    assert first.stamp.name != edited.stamp.name == fresh.stamp.name


@pytest.mark.parametrize("reading", ["a", "{{ values.gold.name }}", "{{ values.other + 1 }}"])
def test_any_other_is_kept(reading, tmp_path):
    first, edited, _ = before_and_after(tmp_path, reading)
    assert edited is first
