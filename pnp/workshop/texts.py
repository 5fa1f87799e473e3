"""The Workshop page's text, and the notes that go with the files."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pnp.resources import TEMPLATES
from pnp.source.model import Project

# Steamworks' k_cchPublishedDocumentTitleMax, ...DescriptionMax and ...ChangeDescriptionMax,
# less the zero that ends a string. They count bytes of UTF-8.
MAX_TITLE_BYTES = 128
MAX_TEXT_BYTES = 7999
_LISTED_DECKS = 20


def bbcode(value: object) -> str:
    """Text that Steam shows as typed."""
    text = str(value)
    if "[" not in text:
        return text
    sealed = re.sub(r"\[(?=\s*/?\s*noparse)", "[\u200b", text, flags=re.I)
    return f"[noparse]{sealed}[/noparse]"


_PLAIN = Environment(
    loader=FileSystemLoader(TEMPLATES / "workshop", encoding="utf-8"),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_BBCODE = _PLAIN.overlay(finalize=bbcode)


def render(template: str, **values: Any) -> str:
    environment = _BBCODE if ".bbcode" in template else _PLAIN
    return environment.get_template(f"{template}.jinja").render(values)


def steam_size(text: str) -> int:
    """In bytes, once a browser has sent each line end as two."""
    return len(text.encode("utf-8")) + text.count("\n")


def shortened(text: str, letters: int) -> str:
    return text if len(text) <= letters else f"{text[:letters].rstrip()}…"


def most_that_fit(count: int, text_of: Callable[[int], str], limit: int = MAX_TEXT_BYTES) -> int:
    """The largest number up to `count` whose text is within the limit."""
    if steam_size(text_of(count)) <= limit:
        return count
    sizes = bisect_right(range(min(count, limit)), limit, key=lambda n: steam_size(text_of(n)))
    return max(0, sizes - 1)


def title_of(project: Project) -> str:
    title = " ".join(project.title.split())
    letters = most_that_fit(len(title), lambda n: shortened(title, n), MAX_TITLE_BYTES)
    return shortened(title, letters)


def players_of(project: Project) -> str:
    fewest, most = project.players
    return f"{fewest}{f' to {most}' if most > fewest else ''} player{'s' * (most > 1)}"


def _length_of(project: Project) -> str:
    typed = shortened((project.workshop.length or "").strip(), 60)
    return f"{typed} minutes" if re.fullmatch(r"\d+(\s*(-|–|to)\s*\d+)?", typed) else typed


def description(project: Project, about: str, credits: Sequence[str]) -> tuple[str, bool]:
    """The BBCode, and whether it was cut to fit. The credits are the last to give way."""
    contents = [
        (shortened(deck.name, 40), sum(card.copies for card in deck.pieces), deck.kind)
        for deck in project.decks
        if deck.pieces
    ]

    def text(letters: int, credited: int) -> str:
        return render(
            "description.bbcode",
            game=project,
            title=title_of(project),
            version=shortened(project.version, 40),
            designer=shortened(project.designer, 200),
            players=players_of(project),
            length=_length_of(project),
            about=shortened(about, letters),
            contents=contents[:_LISTED_DECKS],
            more_contents=len(contents[_LISTED_DECKS:]),
            credits=credits[:credited],
            more_credits=len(credits) - credited,
        )

    credited = most_that_fit(len(credits), lambda n: text(300, n))
    letters = most_that_fit(len(about), lambda n: text(n, credited))
    return text(letters, credited), (letters, credited) != (len(about), len(credits))


def change_note(version: str, changes: Sequence[str]) -> str:
    def text(count: int) -> str:
        return render(
            "changes.bbcode",
            version=shortened(version, 40),
            changes=changes[:count],
            more=len(changes) - count,
        )

    return text(most_that_fit(len(changes), text))
