"""Which column is the name, the text, the picture and so on: as stated, or else guessed."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from pnp.errors import Place, Problem, raise_errors, suggestion
from pnp.source.cells import column_letter, is_link, is_picture, quoted, share
from pnp.source.infer.card_colours import is_colour_code
from pnp.source.infer.columns import LONG, WIDEST_STAT, Column, is_sentence, is_unnamed
from pnp.source.infer.copies import guess_quantity
from pnp.source.infer.evidence import NEVER, best, weigh, words
from pnp.source.rows import CardList, ReadOptions
from pnp.source.settings.base import NONE
from pnp.source.settings.roles import Roles, takes_several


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
        inside = [each for each in guess.free if each.header not in card_list.margins]
        guess.take("quantity", guess_quantity(card_list, inside, options, problems, wary=wary))
    guess.free = [column for column in guess.free if column.cells]
    weights: dict[str, Callable[[Column], float]] = {
        "layout": lambda column: weigh(
            (4 * column.headed("layout"), share(is_layout, column.cells) > 0)
        ),
        "id": lambda column: 4 * column.headed("id"),
        "back": _back_weight,
        "image": _image_weight,
        "colour": _colour_weight,
        "name": guess.name_weight,
        "cost": lambda column: weigh((4 * column.headed("cost"), column.is_stat)),
    }
    for role, weight in weights.items():
        guess.take(role, best(guess.free, weight))
    for column in guess.free:
        guess.roles.setdefault(guess.role_of(column), []).append(column.header)
    types = (guess.columns[header] for header in guess.roles.get("type", ()))
    guess.take("colour", best(types, _category_weight))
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
        self.roles = {role: list(columns) for role, columns in stated.items()}
        self.columns = {header: Column(card_list, header) for header in card_list.columns}
        used = {*ignored, *(column for columns in stated.values() for column in columns)}
        self.free = [column for header, column in self.columns.items() if header not in used]
        self._margins = card_list.margins
        self._closed = {role for role, columns in stated.items() if not columns}

    def take(self, role: str, column: Column | None) -> None:
        if column and role not in self.roles:
            self.roles[role] = [column.header]
            self.free = [each for each in self.free if each is not column]

    def name_weight(self, column: Column) -> float:
        if column.kind == "name":
            return weigh(
                (20, column.headed("name")),
                (-5, column.filled < 0.5),
                (-8, column.is_numeric),
                (NEVER, column.is_numeric and not column.is_exact),
                (NEVER, column.length >= 2 * LONG or column.header in self._margins),
            )
        is_varied = column.variety > 0.6
        has_text_beside = any(each.mostly(is_sentence) for each in self.free)
        may_name = words("also_names").issuperset(column.words) and has_text_beside
        return weigh(
            (3, True),
            (2, is_varied),
            (-1, column.kind == "type"),
            (NEVER, column.kind not in ("", "type", "other", "number") and not may_name),
            (NEVER, column.kind == "text" and column is not self.free[0]),
            (NEVER, column.filled <= 0.5 or column.header in self._margins),
            (NEVER, column.is_numeric or column.is_stat or not column.mostly(_has_a_word)),
            (NEVER, column.length >= 1.5 * LONG or column.mostly(is_sentence)),
        )

    def role_of(self, column: Column) -> str:
        """For a column that is left over once the single roles are given."""
        kind, is_alone = column.kind, len(self.free) == 1 and "name" not in self.roles
        is_unprintable = any(map(column.mostly, (is_picture, is_link, _is_surely_colour)))
        is_remark = kind == "notes" or (kind == "image" and not column.mostly(_is_symbol))
        is_beside = column.header in self._margins
        weights = {
            "skip": weigh((15, not is_alone and (is_remark or is_beside or is_unprintable))),
            "text": weigh(
                (7, kind == "text" and not column.is_numeric),
                (5, column.length >= LONG or column.longest > 3 * LONG or is_alone),
                (3, "name" in self.roles and column.mostly(is_sentence)),
            ),
            "flavour": weigh((7, kind == "flavour" and not column.is_numeric)),
            "numbers": weigh((6, column.is_stat and (kind != "type" or column.is_numeric))),
            "type": weigh((4, self._is_type(column))),
        }
        role = best(weights, weights.__getitem__) or "details"
        return "details" if role in self._closed else role

    def _is_type(self, column: Column) -> bool:
        """Types are printed without a label, so `Bonus type` is one only if nothing else is."""
        if is_unnamed(column.header):
            return 2 * len(set(column.cells)) <= len(column.cells)
        surest = best(self.free, lambda each: each.headed("type"), least=0.5)
        is_first = column is surest and "type" not in self.roles
        return column.kind == "type" and (column.is_exact or is_first)


def _back_weight(column: Column) -> float:
    """`Back` may hold anything, but `Back colour` is no back."""
    return weigh((4 * column.headed("back"), column.is_exact or column.mostly(is_picture)))


def _image_weight(column: Column) -> float:
    """A column that is headed like pictures may only describe the art."""
    may_name_files = column.mostly(lambda cell: len(cell.split()) <= 3 and len(cell) > 1)
    is_printable = column.mostly(_is_symbol) or column.is_numeric
    return weigh(
        (6, column.mostly(is_picture)),
        (2, column.headed("image")),
        (2, column.kind == "image" and may_name_files and not is_printable),
    )


def _colour_weight(column: Column) -> float:
    return weigh(
        (6 * column.headed("colour"), column.length < LONG),
        (3, column.kind != "colour" and column.mostly(_is_surely_colour)),
    )


def _category_weight(column: Column) -> float:
    """A type that sorts the cards into groups can give each group a colour."""
    is_one_group = len(set(column.cells)) < 2
    return weigh((3, True), (NEVER, is_one_group), (2, column.kind == "type"), (1, column.filled))


def _has_a_word(cell: str) -> bool:
    """Or an emoji, but not only signs like `>` or `x2`."""
    return not cell.isascii() or cell.isalpha() or bool(re.search("[A-Za-z]{2}", cell))


def _is_symbol(cell: str) -> bool:
    """An emoji, say, which is printed as text even in a column of icons."""
    return len(cell) <= WIDEST_STAT and not any(map(str.isalnum, cell)) and not cell.isascii()


def _is_surely_colour(cell: str) -> bool:
    return len(cell) > 5 and cell.startswith(("#", "rgb", "0x")) and is_colour_code(cell)
