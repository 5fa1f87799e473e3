"""Which column is the name, the text, the picture and so on: as stated, or else guessed."""

import re
from collections.abc import Callable, Collection, Mapping
from statistics import fmean
from typing import Any

from pnp.errors import Place, Problem, raise_errors, suggestion
from pnp.source.cells import column_letter, is_link, is_number, is_picture, quoted, share
from pnp.source.infer.card_colours import is_colour_code
from pnp.source.infer.column_words import exact_meaning, kind_of, meaning
from pnp.source.infer.copies import guess_quantity
from pnp.source.rows import CardList, ReadOptions
from pnp.source.settings.base import NONE
from pnp.source.settings.roles import Roles, takes_several

_LONG = 32  # letters, on average, from which cells are sentences
_STAT = re.compile(r"(?!.*[^\W\d]{3}).{0,5}\d.{0,5}|[Xx*?∞–—-]")
_WIDEST_STAT = 7


def is_unnamed(column: str) -> bool:
    return bool(re.fullmatch("column [A-Z]{1,3}", column))


def stated_roles(card_list: CardList, stated: Roles, place: Place) -> dict[str, list[str]]:
    """The roles that the user gave, with their columns spelled as in the list."""
    spellings = {column_letter(at).lower(): name for at, name in enumerate(card_list.columns)}
    spellings |= {name.split()[1].lower(): name for name in card_list.columns if is_unnamed(name)}
    spellings |= {name.casefold(): name for name in card_list.columns}
    roles: dict[str, list[str]] = {}
    problems = []
    for role, typed in stated.stated().items():
        roles[role] = []
        for each in typed:
            wanted = " ".join(each.split())
            if (
                column := wanted
                if wanted in card_list.columns
                else spellings.get(wanted.casefold())
            ):
                roles[role].append(column)
            elif wanted.lower() != NONE:
                hint = (
                    suggestion(each, card_list.columns) or f"; it has {quoted(card_list.columns)}"
                )
                problems.append(
                    Problem(f"the list has no column `{each}` for `{role}`{hint}", place)
                )
    raise_errors(problems)
    return roles


def settle_roles(
    card_list: CardList,
    stated: Mapping[str, list[str]],
    options: ReadOptions,
    problems: list[Problem],
    *,
    ignored: Collection[str],
    is_layout: Callable[[str], bool],
    wary: bool,
) -> Roles:
    """Gives every column that holds something a role, but those that are `ignored`."""
    guess = _Guess(card_list, stated, ignored)
    if "quantity" not in stated:
        guess.take("quantity", guess_quantity(card_list, guess.free, options, problems, wary=wary))
    guess.free = [column for column in guess.free if guess.cells[column]]
    guess.take("layout", *(c for c in guess.headed("layout") if share(is_layout, guess.cells[c])))
    guess.take("id", *guess.headed("id"))
    guess.take("back", *guess.backs())
    guess.take("image", *guess.pictures())
    guess.take("colour", *guess.colours())
    guess.take("name", *guess.names())
    guess.take("cost", *(column for column in guess.headed("cost") if guess.is_stat(column)))
    for column in list(guess.free):
        guess.roles.setdefault(guess.role_of(column), []).append(column)
    guess.take("colour", *guess.categories())
    settled: dict[str, Any] = {
        role: tuple(columns) if takes_several(role) else next(iter(columns), None)
        for role, columns in guess.roles.items()
    }
    return Roles(**settled)


def describe(
    roles: Roles, options: ReadOptions, stated: Collection[str], place: Place
) -> list[Problem]:
    """Notes of what was guessed, and of what is not on the cards."""
    guessed = [
        f"{role} = {quoted(columns, 20) or 'none (one of each)'}"
        for role, columns in roles.items()
        if role not in (*stated, "skip") and (columns or role == "quantity")
    ]
    messages = []
    if guessed:
        change = options.how("column", "ROLE=COLUMN")
        messages.append(f"guessed {'; '.join(guessed)}. Change a guess with {change}")
    if left_off := [
        column for column in roles.skip if "skip" not in stated or not options.in_project
    ]:
        how = options.how("column", f"text={left_off[0]}")
        messages.append(f"left {quoted(left_off, 50)} off the cards; to print a column, use {how}")
    return [Problem(message, place, "note") for message in messages]


class _Guess:
    def __init__(
        self, card_list: CardList, stated: Mapping[str, list[str]], ignored: Collection[str]
    ) -> None:
        self.card_list = card_list
        self.roles = {role: list(columns) for role, columns in stated.items()}
        self.cells = {
            name: [cell for cell in card_list.column(name) if cell] for name in card_list.columns
        }
        used = {column for columns in stated.values() for column in columns}
        self.free = [name for name in card_list.columns if name not in used and name not in ignored]
        self._closed = {role for role, columns in stated.items() if not columns}

    def take(self, role: str, *candidates: str | None) -> None:
        """Gives a role to the first candidate, unless it is settled."""
        if role not in self.roles and candidates and candidates[0] is not None:
            self.roles[role] = [candidates[0]]
            self.free = [column for column in self.free if column != candidates[0]]

    def headed(self, kind: str) -> list[str]:
        """The free columns whose header has this meaning, the surest first."""
        ranks = {
            name: found[1] for name in self.free if (found := meaning(name)) and found[0] == kind
        }
        return sorted(ranks, key=lambda name: ranks[name])

    def mostly(self, test: Callable[[str], object], column: str) -> bool:
        return share(test, self.cells[column][:500]) > 0.6

    def length(self, column: str) -> float:
        return fmean(map(len, self.cells[column]))

    def is_stat(self, column: str) -> bool:
        narrow = max(map(len, self.cells[column])) <= _WIDEST_STAT
        return narrow and self.mostly(_STAT.fullmatch, column)

    def backs(self) -> list[str]:
        """`Back` may hold anything, but `Back colour` is no back."""
        return [
            column
            for column in self.headed("back")
            if meaning(column) != ("back", 1000) or self.mostly(is_picture, column)
        ]

    def pictures(self) -> list[str]:
        """Columns of file names, then those headed like one, unless they describe the art."""
        headed = self.headed("image")
        files = [column for column in (*headed, *self.free) if self.mostly(is_picture, column)]
        return files + [
            column
            for column in headed
            if self.mostly(lambda cell: len(cell.split()) <= 3 and len(cell) > 1, column)
            and not self.mostly(_is_symbol, column)
            and not self.mostly(is_number, column)
        ]

    def colours(self) -> list[str]:
        codes = [column for column in self.free if self.mostly(_is_surely_colour, column)]
        return [column for column in self.headed("colour") if self.length(column) < _LONG] + codes

    def names(self) -> list[str]:
        rows = len(self.card_list.rows)
        headed = [
            column
            for column in self.headed("name")
            if (len(self.headed("name")) == 1 or not self.mostly(is_number, column))
            and self.length(column) < 2 * _LONG
        ]
        if headed:
            return sorted(headed, key=lambda column: 2 * len(self.cells[column]) < rows)
        short = [
            column
            for column in self.free
            if kind_of(column) in ("", "type", "other", "number")
            and 2 * len(self.cells[column]) > rows
            and not self.mostly(is_number, column)
            and not self.is_stat(column)
            and self.length(column) < 1.5 * _LONG
            and not self.mostly(lambda cell: cell[-1] in ".?!" and " " in cell, column)
        ]
        varied = [column for column in short if len(set(self.cells[column])) > 0.6 * rows]
        untyped = [column for column in short if kind_of(column) != "type"]
        return sorted(varied, key=lambda column: column not in untyped) or untyped

    def role_of(self, column: str) -> str:
        kind = kind_of(column)
        alone = len(self.free) == 1 and "name" not in self.roles
        unprintable = any(
            self.mostly(test, column) for test in (is_picture, is_link, _is_surely_colour)
        )
        is_aside = kind == "notes" or (kind == "image" and not self.mostly(_is_symbol, column))
        if not alone and (is_aside or column in self.card_list.margins or unprintable):
            return "skip"
        if kind in ("text", "flavour") and not self.mostly(is_number, column):
            role = kind
        elif self.is_stat(column) and (kind != "type" or self.mostly(is_number, column)):
            role = "numbers"
        elif self.length(column) >= _LONG or max(map(len, self.cells[column])) > 3 * _LONG or alone:
            role = "text"
        elif self._is_type(column):
            role = "type"
        else:
            role = "details"
        return "details" if role in self._closed else role

    def _is_type(self, column: str) -> bool:
        """Types are printed without a label, so `Bonus type` is one only if nothing else is."""
        if is_unnamed(column):
            return 2 * len(set(self.cells[column])) <= len(self.cells[column])
        types = self.headed("type")
        is_plain = exact_meaning(column) is not None
        return column in types and (is_plain or (column == types[0] and "type" not in self.roles))

    def categories(self) -> list[str]:
        """Columns that sort the cards into a few groups, which can have a colour each."""
        types = [column for column in self.roles.get("type", ()) if self.cells[column]]
        ranked = sorted(
            types, key=lambda column: (kind_of(column) != "type", -len(self.cells[column]))
        )
        return [column for column in ranked if len(set(self.cells[column])) > 1]


def _is_symbol(cell: str) -> bool:
    """An emoji, say, which is printed as text even in a column of icons."""
    return len(cell) <= _WIDEST_STAT and not any(map(str.isalnum, cell)) and not cell.isascii()


def _is_surely_colour(cell: str) -> bool:
    return len(cell) > 5 and cell.startswith(("#", "rgb", "0x")) and is_colour_code(cell)
