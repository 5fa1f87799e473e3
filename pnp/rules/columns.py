"""The cells that rules read, and warnings of columns that nothing reads."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from pnp.errors import Problem
from pnp.source.cells import quoted
from pnp.source.identity import words_of
from pnp.source.infer.column_words import exact_meaning
from pnp.source.model import Card, Deck, Project
from pnp.source.project.translations import is_language, language_code

# Any list may have such columns, whatever its rules.
_GENERAL = ("name", "id", "quantity", "layout", "back", "notes")
_CODE = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\b(?:if|repeat):[^\n]*", re.S)


def rule_cells(card: Card) -> Mapping[str, str]:
    """The card's cells in the project's own language, so that a translation plays the same."""
    return card.source_fields or card.fields


def unread_columns(project: Project, deck: Deck, read: Sequence[str]) -> Iterator[Problem]:
    """A warning for each column with something in it that is not among those that the game `read`s
    or prints. It may be one of those under a new name, whose rule has silently gone."""
    known = {_plain(column): column for column in read}
    present = set(map(_plain, deck.columns))
    absent = [column for plain, column in known.items() if plain not in present]
    stated = project.document.get("decks", deck.id, "columns") or {}
    for columns in stated.values():
        known |= {_plain(each): each for each in _several(columns)}
    for column in deck.columns:
        filled = next((card for card in deck.cards if rule_cells(card).get(column)), None)
        if not filled or _plain(column) in known or _is_general(project, column):
            continue
        if not absent and _is_used_by_own_files(project, column):
            continue
        fix = f"if it was {'one of ' * (len(absent) > 1)}{quoted(absent)}, rename it back; "
        yield Problem(
            f"the rules do not read the column `{column}`, so it changes nothing in the game; "
            f"{fix * bool(absent)}if it is only a note, give the deck `{deck.id}` the line "
            f"`columns: {{skip: {column}}}`",
            deck.place if project.document.get("decks", deck.id, "combine") else
            replace(filled.place, row=None, line=None, card=None),
            "warning",
        )  # fmt: skip


def _several(columns: str | Sequence[str] | None) -> Sequence[str]:
    return [columns] if isinstance(columns, str) else columns or ()


def _plain(text: str) -> str:
    """Without case, punctuation and American spelling."""
    words = " ".join(words_of(text))
    return words.replace("color", "colour").replace("flavor", "flavour").replace("fense", "fence")


def _is_general(project: Project, column: str) -> bool:
    """Whether the list's reader takes it for a name, a quantity, a translation or the like."""
    tags = (project.language, *(project.document.get("translations") or ()))
    declared, words = frozenset(map(language_code, tags)), words_of(column)
    ends = (words[0], words[-1], "-".join(words[-2:])) if len(words) > 1 else ()
    meaning = exact_meaning(column)
    return any(is_language(end, declared) for end in ends) or bool(
        meaning and meaning[0] in _GENERAL
    )


def _is_used_by_own_files(project: Project, column: str) -> bool:
    """Whether the project's own layouts, or its own Python, name the column."""
    words = "[ _-]?".join(map(re.escape, words_of(column)))
    in_layout = re.compile(rf"""(?:card\.|fields\.|\[["']|(?<![\w.'"-])){words}\b""", re.I)
    in_python = re.compile(rf"""["']{words}["']""", re.I)
    folder = project.folder.resolve()
    files = [*(folder / "layouts").rglob("*.y*ml"), *folder.glob("*/*.py")]
    for file in files:
        if file.is_file() and file.resolve().is_relative_to(folder):
            text = file.read_text(encoding="utf-8", errors="replace")
            if file.suffix == ".py":
                if in_python.search(text):
                    return True
            elif any(map(in_layout.search, _CODE.findall(text))):
                return True
    return False
