"""The pool of fighters, read from the cells of the `fighters` deck."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from pnp.gamekit import Card, Deck, Problem, raise_errors, rule_cells, suggestion

Value = TypeVar("Value")
Spelt = dict[str, Any]  # a fighter or a part of one, as a record writes it

PACES = ("faster", "slower")
MOST_TRAITS = 2
LARGEST_STAT = 30
LARGEST_POINTS = 9999

_REQUIRED_COLUMNS = ("attack", "defence", "points")
_OPTIONAL_COLUMNS = ("gang", "hero", "traits", "edges", "power", "cost", "effect", "twist")
COLUMNS = (*_REQUIRED_COLUMNS, *_OPTIONAL_COLUMNS, "flavour")
_YES, _NO = ("yes", "y", "x", "true", "1", "hero"), ("", "no", "n", "false", "0")
_DASHES = str.maketrans("−–—", "---")
_CHANGE = re.compile(r"(attack|defence) ?([+-]) ?(\d+)|([+-]) ?(\d+) ?(attack|defence)")


@dataclass(frozen=True, slots=True)
class Recruit:
    """A row of the pool."""

    card: Card
    fighter: Spelt
    points: int
    gang: str  # as typed; empty for a stray, who belongs to none
    power_name: str

    @property
    def hero(self) -> bool:
        return "hero" in self.fighter


class _BadCell(Exception):
    """The message says how to write the cell."""


def source_name(card: Card) -> str:
    """The card's name before translation, by which other lists and files refer to it."""
    columns = (column for column, cell in card.fields.items() if cell == card.name)
    return rule_cells(card).get(next(columns, "")) or card.name


def read_pool(deck: Deck, traits: Sequence[str], problems: list[Problem]) -> tuple[Recruit, ...]:
    """A cell that cannot be read is added to `problems`."""
    headers = {_plain(header): header for header in deck.columns}
    raise_errors(_column_problems(deck, headers))
    return tuple(_recruit(card, headers, traits, problems) for card in deck.cards)


def _column_problems(deck: Deck, headers: dict[str, str]) -> list[Problem]:
    known = (*_REQUIRED_COLUMNS, *_OPTIONAL_COLUMNS)
    others = [header for plain, header in headers.items() if plain not in known]
    place = replace(deck.cards[0].place, row=None, line=None) if deck.cards else deck.place
    problems = []
    for column in (each for each in known if each not in headers):
        if slip := next((each for each in others if _is_slip(_plain(each), column)), None):
            problems.append(Problem(f"rename the column `{slip}` to `{column.title()}`", place))
        elif column in _REQUIRED_COLUMNS:
            problems.append(Problem(f"the fighters need a column `{column.title()}`", place))
    return problems


def _is_slip(typed: str, meant: str) -> bool:
    from difflib import SequenceMatcher

    return SequenceMatcher(None, typed, meant).ratio() >= 0.75


def _plain(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell).translate(_DASHES).casefold()
    return " ".join(text.replace("defense", "defence").split()).removesuffix(".")


def _recruit(
    card: Card, headers: dict[str, str], traits: Sequence[str], problems: list[Problem]
) -> Recruit:
    def typed(column: str) -> str:
        return rule_cells(card).get(headers.get(column, ""), "")

    def cell(column: str, read: Callable[[str], Value], fallback: Value) -> Value:
        try:
            return read(_plain(typed(column).replace("\n", ";")))
        except _BadCell as error:
            place = replace(card.place, column=headers.get(column, column.title()))
            problems.append(Problem(str(error), place))
            return fallback

    power = None
    if any(typed(column) for column in ("power", "cost", "effect", "twist")):
        effect, amount = cell("effect", _effect, ("attack", 0))
        power = {"cost": cell("cost", _number, 0), "effect": effect, "amount": amount}
        power |= _filled({"twist": cell("twist", lambda text: _twist(text, traits), None)})
    fighter: Spelt = {"id": card.id, "name": card.name, "card": card.key}
    fighter |= {total: cell(total, _number, 0) for total in ("attack", "defence")}
    extras = {
        "hero": cell("hero", _is_yes, False),
        "traits": cell("traits", lambda text: _traits(text, traits), None),
        "edges": cell("edges", lambda text: _edges(text, traits), None),
        "power": power,
    }
    points = cell("points", lambda text: _number(text, LARGEST_POINTS), 0)
    power_name = card.fields.get(headers.get("power", "")) or "Power"
    return Recruit(card, fighter | _filled(extras), points, typed("gang"), power_name)


def _filled(parts: Spelt) -> Spelt:
    return {key: value for key, value in parts.items() if value}


def _number(text: str, largest: int = LARGEST_STAT) -> int:
    whole = re.fullmatch(r"\+?([0-9]{1,6})([.,]0+)?", text)
    if not whole or int(whole[1]) > largest:
        found = f"`{text}` is not" if text else "this cell is empty; it needs"
        raise _BadCell(f"{found} a whole number from 0 to {largest}")
    return int(whole[1])


def _is_yes(text: str) -> bool:
    if text not in (*_YES, *_NO):
        raise _BadCell(f"`{text}` is neither yes nor no; write yes for a hero, or leave it empty")
    return text in _YES


def _known(word: str, choices: Sequence[str]) -> str:
    if word not in choices:
        raise _BadCell(
            f"`{word}` is not one of {', '.join(choices)} (a new trait goes under `game.traits` "
            f"in the project file){suggestion(word, choices)}"
        )
    return word


def _traits(text: str, traits: Sequence[str]) -> list[str]:
    words = dict.fromkeys(_known(word, traits) for word in re.findall(r"[^\s,;/]+", text))
    if len(words) > MOST_TRAITS:
        raise _BadCell(f"a fighter has at most {MOST_TRAITS} traits; remove {len(words) - 2}")
    return list(words)


def _edges(text: str, traits: Sequence[str]) -> list[Spelt]:
    return [_edge(part.strip(), traits) for part in text.split(";") if part.strip()]


def _edge(text: str, traits: Sequence[str]) -> Spelt:
    when, _, changes = text.partition(":")
    if not _CHANGE.search(changes) or _CHANGE.sub("", changes).replace("and", "").strip(" ,."):
        raise _BadCell(
            f"cannot read the edge `{text}`; write it like `faster: attack +2, defence -1`, "
            "with `;` between two edges"
        )
    totals = {"attack": 0, "defence": 0}
    for change in _CHANGE.finditer(changes):
        amount = _number(change[3] or change[5])
        totals[change[1] or change[6]] += -amount if "-" in change[0] else amount
    if not any(totals.values()):
        raise _BadCell(f"the edge `{text}` changes nothing; remove it")
    when = re.sub(r"^(if|when|against|vs\.?) ", "", when.strip())
    return {"when": _known(when, (*PACES, *traits)), **_filled(totals)}


def _effect(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"([^\W\d]+):? ?(\+?\d+)", text)
    if not found:  # the rules file says which effects there are
        raise _BadCell("a power needs an effect and an amount, like `expose 3`")
    return found[1], _number(found[2])


def _twist(text: str, traits: Sequence[str]) -> Spelt | None:
    if not text:
        return None
    found = re.fullmatch(r"(foe|ally) ([\w-]+) ?:? ?(?<=[ :])(\+?\d+)", text)
    if not found:
        raise _BadCell(
            f"cannot read the twist `{text}`; write it like `foe big: 4` or `ally armed: 3`"
        )
    return {"trait": _known(found[2], traits), "on": found[1], "amount": _number(found[3])}
