"""The `game` section of the project file."""

import re
import unicodedata
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, field_validator

from pnp.gamekit import Settings
from pnp.games.gang_fight.pool import PACES

SMALLEST_GANG, LARGEST_SIZE = 10, 40


class Span(NamedTuple):
    least: int
    most: int

    def __str__(self) -> str:
        return str(self.least) if self.least == self.most else f"{self.least} to {self.most}"

    def holds(self, count: int) -> bool:
        return self.least <= count <= self.most


def _span(typed: Any) -> Span:
    found = re.fullmatch(r"\s*(\d{1,6})\s*(?:(?:[-–]|to)\s*(\d{1,6})\s*)?", str(typed))
    if not found or int(found[2] or found[1]) < int(found[1]):
        raise ValueError("write a number, or a range such as 10-14")
    return Span(int(found[1]), int(found[2] or found[1]))


def _trait(typed: str) -> str:
    trait = unicodedata.normalize("NFKC", typed).strip().casefold()
    if not re.fullmatch(r"\w+(-\w+)*", trait) or trait in PACES:
        raise ValueError("a trait is one word, and neither `faster` nor `slower`")
    return trait


class Limits(Settings):
    size: Annotated[Span, BeforeValidator(_span)] = Span(12, 12)
    heroes: Annotated[Span, BeforeValidator(_span)] = Span(1, 2)
    copies: int = Field(default=2, ge=1)
    points: int = Field(default=64, ge=0)

    @field_validator("size")
    @classmethod
    def _lasts_a_game(cls, size: Span) -> Span:
        if size.least < SMALLEST_GANG or size.most > LARGEST_SIZE:
            raise ValueError(
                f"keep it within {SMALLEST_GANG} to {LARGEST_SIZE}; a smaller gang could run out"
            )
        return size

    @field_validator("heroes")
    @classmethod
    def _has_a_hero(cls, heroes: Span) -> Span:
        if not heroes.least:
            raise ValueError("ask for at least 1, as a gang with no hero is beaten")
        return heroes


class GameSettings(Settings):
    """The other keys are the house rules and settings of the rules file."""

    model_config = ConfigDict(extra="ignore")

    traits: tuple[Annotated[str, AfterValidator(_trait)], ...] = ()
    limits: Limits = Field(default_factory=Limits)
