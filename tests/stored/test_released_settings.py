"""The settings of pnp 0.1.0 were pydantic models, and a program may still use them as such."""

import pytest
from pnp.printing.settings import PrintSettings
from pnp.source.documents import Settings
from pnp.table.settings import Dice, TableSettings
from pydantic import Field, ValidationError, field_validator


def test_a_star_import_brings_their_base():
    names = {}
    exec("from pnp.source.documents import *", names)
    assert names["Settings"] is Settings


def test_a_constructor_reads_and_checks_its_values():
    assert PrintSettings(paper="a3", low_ink="yes").paper.name == "A3"
    assert dict(Dice(sides="8")) == {"sides": 8, "count": 1, "colour": "white"}
    with pytest.raises(ValidationError, match="TTS has no d7"):
        Dice(sides=7)


def test_settings_go_to_json_and_back():
    table = TableSettings.model_validate({"dice": "2d6 red", "face-up": "coins"})
    dice = {"sides": 6, "count": 2, "colour": "#ff0000"}
    assert table.model_dump(exclude_unset=True) == {"dice": (dice,), "face_up": ("coins",)}
    assert TableSettings.model_validate_json(table.model_dump_json(by_alias=True)) == table
    assert Dice.model_json_schema()["properties"]["count"]["maximum"] == 100


def test_a_copy_keeps_what_was_set():
    table = TableSettings(deal={"cards": 5})
    copy = table.model_copy(update={"button": "Go"}, deep=True)
    assert (copy.button, copy.model_fields_set) == ("Go", {"deal", "button"})
    assert copy.deal == table.deal
    assert copy.deal is not table.deal


def test_they_can_be_extended_and_nested():
    class Loaded(Dice):
        weight: int = Field(1, ge=1)

        @field_validator("weight")
        @classmethod
        def _doubled(cls, weight):
            return 2 * weight

    class Game(Settings):
        die: Loaded

    assert Game.model_validate({"die": {"sides": "8", "weight": "3"}}).die.weight == 6
    assert Game(die="d4").die.weight == 1
    with pytest.raises(ValidationError, match="weight"):
        Game(die={"weight": 0})
