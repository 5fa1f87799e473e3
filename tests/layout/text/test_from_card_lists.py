"""From the bytes of a card list, through a layout, to the printed card."""

import pytest

from pnp.layout.engine import LayoutEngine
from pnp.source.project.loading import load_project
from pnp.source.request import Request
from tests.layout.text.setting import image_of, searchable_text

PROJECT = "title: Game\ndecks:\n  main: {size: poker, cards: cards.csv, layout: face.yaml}\n"
LAYOUT = """
draw:
  - {text: "{{ name }}", left: 5, top: 5, width: 50, height: 6, wrap: false}
  - {text: "{{ text }}", left: 5, top: 15, width: 50, height: 18.3}
"""


@pytest.fixture
def drawings(tmp_path):
    def drawings(csv, encoding="utf-8"):
        (tmp_path / "pnp.yaml").write_text(PROJECT, encoding="utf-8")
        (tmp_path / "face.yaml").write_text(LAYOUT, encoding="utf-8")
        (tmp_path / "cards.csv").write_bytes(csv.encode(encoding))
        project = load_project(Request(str(tmp_path)))
        [deck] = project.decks
        return [LayoutEngine(project).lay_out(deck, card) for card in deck.cards]

    return drawings


def test_accents_print_alike_from_every_encoding(drawings):
    images, rule = set(), "Piochez une carte et infligez deux dégâts à une créature."
    for encoding in ("utf-8", "utf-8-sig", "cp1252", "utf-16"):
        card, _ = drawings(f"name,text\nÉpée à Zoë,\nDéfense,{rule}\n", encoding)
        assert (searchable_text(card.items), card.problems) == ("Épée à Zoë", ())
        images.add(image_of(card.items).tobytes())
    assert len(images) == 1


def test_a_letter_is_borrowed_or_else_named_with_its_card(drawings):
    borrowed, lacking = drawings("id,name,text\na,Queen ♛,\nb,Dragon 龍,\n")
    assert (searchable_text(borrowed.items), borrowed.problems) == ("Queen ♛", ())
    [problem] = lacking.problems
    assert ("龍" in problem.message, problem.place.card) == (True, "main/b")


def test_line_breaks_in_cells_are_printed(drawings):
    cards = drawings('name,text\nFord,"Draw.\nDiscard."\nMill,"Pay.\r\nPass."\nInn,Eat.\\nNap.\n')
    assert [searchable_text(card.items).splitlines() for card in cards] == [
        ["Ford", "Draw.", "Discard."],
        ["Mill", "Pay.", "Pass."],
        ["Inn", "Eat.", "Nap."],
    ]


def test_overflow_names_the_card_and_the_column(drawings):
    lines = "\n".join(["word"] * 30)
    tall, wide = drawings(f'id,name,text\ntall,A,"{lines}"\nwide,{"W" * 60},B\n')
    places = [(each.place.card, each.place.column) for each in (*tall.problems, *wide.problems)]
    assert places == [("main/tall", "text"), ("main/wide", "name")]
