"""What a page may send."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

_Word = Annotated[str, Field(max_length=80)]
_Place = Annotated[float, Field(ge=-1000, le=1000)]


class Message(BaseModel):
    """`do` says what is wanted, and each kind of wish reads the fields that it needs."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)

    do: _Word
    piece: _Word = ""  # the id of an item that this page was sent
    seat: _Word = ""
    name: Annotated[str, Field(max_length=400)] = ""
    text: Annotated[str, Field(max_length=1000)] = ""
    number: Annotated[int, Field(ge=-100_000, le=100_000)] = 0
    x: _Place = 0
    y: _Place = 0
    whole: bool = False  # a pile or a bag, and not one piece from it
    down: bool = False


class Refusal(Exception):
    """A wish that cannot be granted. The message says why, in a player's words."""
