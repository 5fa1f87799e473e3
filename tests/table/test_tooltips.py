import pytest

from pnp.source.model import Card
from pnp.table.tooltips import tooltip


def card(name, *text_columns, **cells):
    text = "\n".join(cells[column] for column in text_columns)
    return Card("main", "c1", name, "", fields=cells, text=text)


def test_a_column_that_is_not_printed_is_left_out():
    cells = {"Name": "Sphinx", "Riddle": "What has keys\nbut no locks?", "Solution": "A piano."}
    riddle = card("Sphinx", "Riddle", "Solution", **cells)
    assert tooltip(riddle, ["WHAT HAS KEYS BUT NO LOCKS?"]) == ("Sphinx", cells["Riddle"])
    assert tooltip(riddle, []) == ("Sphinx", "")


def test_a_part_of_a_printed_word_does_not_count_as_printed():
    riddle = card("Pun", "Riddle", "Solution", Name="Pun", Riddle="In a heart?", Solution="ear")
    assert tooltip(riddle, ["In a heart?"]).text == "In a heart?"


def test_a_name_that_was_taken_from_an_unprinted_column_is_left_out():
    riddle = card("It is a…", "Solution", Solution="It is a piano.", Riddle="Keys?")
    assert tooltip(riddle, ["Keys?"]) == ("", "")
    assert tooltip(riddle, ["It is a piano."]).name == "It is a…"


@pytest.mark.parametrize("printed", ["Pay {2}{W}. Deal *X*", "Pay (2)(W). Deal X"])
def test_markup_stays_as_typed_only_where_the_card_prints_it_so(printed):
    bolt = card("Bolt", "Text", Name="Bolt", Text="Pay {2}{W}. Deal *X*")
    assert tooltip(bolt, ["Bolt", printed]).text == printed


def test_text_that_rules_wrote_for_the_tooltip_is_kept():
    written = Card("main", "c1", "Ace", "", fields={"rank": "1"}, text="Take a **card**.")
    assert tooltip(written, []) == ("Ace", "Take a card.")
