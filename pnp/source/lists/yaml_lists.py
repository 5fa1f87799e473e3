"""Files of YAML or JSON, and where in them the cards are listed."""

import json
import re
from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from pnp.errors import Place, Problem, failure, suggestion
from pnp.source.cells import quoted
from pnp.source.formats.yaml_tree import MAX_NESTING, TOO_DEEP, Address, parse_trees
from pnp.source.infer.evidence import words
from pnp.source.lists.entries import Locate, is_by_column, list_from
from pnp.source.rows import (
    MAX_DECKS,
    CardList,
    ReadOptions,
    check_extent,
    too_large,
)

Groups = dict[str, tuple[Address, Any]]  # by name, the way to a list and its entries

_WORDS_FOR_A_DECK = 5


def read_yaml(text: str, path: Path, options: ReadOptions) -> list[CardList]:
    trees = parse_trees(text, path, is_card_list=True)
    if len(trees) == 1:
        data, lines = trees[0].data, trees[0].lines
    else:  # a document for each card, or for each run of cards
        data, lines = [], {}
        for tree in trees:
            many = isinstance(tree.data, list)
            for at, entry in enumerate(tree.data if many else [tree.data]):
                lines[(len(data),)] = tree.lines[(at,) if many else ()]
                data.append(entry)
    return _lists(data, lambda address: Place(path, lines.get(address)), options)


def read_json(text: str, path: Path, options: ReadOptions) -> list[CardList]:
    """Numbers keep their digits. JSON has no lines to speak of, so a row is an entry's number."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(entry := dict(pairs)) < len(pairs):
            keys = sorted(key for key, _ in pairs)
            twice = next(key for key, other in pairwise(keys) if key == other)
            raise failure(f"an entry sets `{twice}` twice; keep only one", Place(path))
        return entry

    def locate(address: Address) -> Place:
        last = address[-1] if address else None
        return Place(path, row=last + 1 if isinstance(last, int) else None)

    decoder = json.JSONDecoder(
        parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=unique, strict=False
    )
    text = _without_extras(text)
    values, position = [], 0
    try:
        while start := re.compile(r"\S").search(text, position):  # several make JSON Lines
            value, position = decoder.raw_decode(text, start.start())
            values.append(value)
            check_extent(len(values), 0, Place(path))
    except json.JSONDecodeError as error:
        near = text[error.pos : error.pos + 20].strip()
        where = f"near `{near}`" if near else "at its end"
        raise failure(
            f"this is not valid JSON {where} "
            f"({error.msg.lower()}); check the commas, brackets and double quotes",
            Place(path, error.lineno),
        ) from None
    except RecursionError:
        raise failure(TOO_DEEP, Place(path)) from None
    return _lists(values[0] if len(values) == 1 else values, locate, options)


def _without_extras(text: str) -> str:
    """Comments and trailing commas, which editors allow and JSON does not."""
    if not re.search(r"^\s*/[/*]|[ ,]//|,\s*[\]}]", text[:1_000_000], re.M):
        return text
    string = r'("(?:[^"\\]++|\\.)*+"?)'
    text = re.sub(
        rf"{string}|//[^\n]*|/\*.*?(?:\*/|\Z)",
        lambda match: match[1] or "\n" * match[0].count("\n"),
        text,
        flags=re.S,
    )
    return re.sub(rf"{string}|,(?=\s*+[\]}}])", r"\1", text, flags=re.S)


def _lists(data: Any, locate: Locate, options: ReadOptions) -> list[CardList]:
    """A file holds one list, or names several, which are chosen like a workbook's sheets."""
    whole = replace(locate(()), line=None)
    if isinstance(data, dict) and "ObjectStates" in data:
        message = "this is a Tabletop Simulator save, not a card list; `pnp check` can check it"
        raise failure(message, whole)
    address: Address = ()
    left_out: list[str] = []
    while isinstance(data, dict) and (wrapper := _wrapper(data)):
        if options.sheet and not (isinstance(data[wrapper], dict) or _decks(data[wrapper])):
            break  # the list that is asked for cannot be further in
        left_out += _lists_besides(data, [wrapper])
        data, address = data[wrapper], (*address, wrapper)
        if len(address) > MAX_NESTING:
            raise failure(TOO_DEEP, whole)
    if groups := _groups(data):
        card_lists = _chosen_lists(groups, address, locate, options)
        if isinstance(data, dict) and not options.sheet:
            left_out += _lists_besides(data, groups)
    else:
        card_lists = [list_from(data, locate, address, options)]
    if left_out:
        note = Problem(f"left out {quoted(left_out)}, as not being cards", whole, "note")
        card_lists[0] = replace(card_lists[0], problems=(note, *card_lists[0].problems))
    return card_lists


def _lists_besides(data: dict[str, Any], read: Collection[str]) -> list[str]:
    return [key for key, value in data.items() if key not in read and _is_filled(value)]


def _is_filled(value: Any) -> bool:
    return isinstance(value, list | dict) and bool(value)


def _chosen_lists(
    groups: Groups, address: Address, locate: Locate, options: ReadOptions
) -> list[CardList]:
    whole = replace(locate(()), line=None)
    wanted = (options.sheet or "all").casefold()
    names = [name for name in groups if name.casefold() == wanted]
    if not names and wanted != "all":
        message = f"there is no list `{options.sheet}` among {quoted(groups)}"
        raise failure(message + suggestion(wanted, groups), whole)
    chosen = {name: groups[name] for name in names or groups}
    if len(chosen) > MAX_DECKS:
        raise too_large(f"{MAX_DECKS} decks", whole)
    check_extent(sum(len(cards) for _, cards in chosen.values()), 0, whole)
    card_lists = {
        name: list_from(cards, locate, (*address, *steps), options)
        for name, (steps, cards) in chosen.items()
    }
    if len(card_lists) == 1:
        return list(card_lists.values())
    return [
        replace(card_list, place=replace(whole, sheet=name))
        for name, card_list in card_lists.items()
    ]


def _wrapper(data: dict[str, Any]) -> str | None:
    """The key, such as `cards`, under which everything that matters is kept."""
    inner = [key for key, value in data.items() if _is_filled(value)]
    named = [key for key in inner if key.lower() in words("card_sheet") | {"data", "rows", "items"}]
    return named[0] if len(named) == 1 and set(_groups(data)) <= set(named) else None


def _groups(data: Any) -> Groups:
    """The several lists that the data holds, if it is not itself one."""
    if not isinstance(data, list | dict) or not data:
        return {}
    if decks := _decks(data):
        return decks
    if isinstance(data, list):
        return {}
    lists = {key: value for key, value in data.items() if isinstance(value, list) and value}
    sizes = [len(value) for value in lists.values() if isinstance(value[0], dict | list)]
    if sizes:  # beside these, a short list of words is more likely the authors or some tags
        enough = min(*sizes, _WORDS_FOR_A_DECK)
        lists = {key: each for key, each in lists.items() if len(each) >= enough}
    elif len(lists) < len(data) or is_by_column(data):
        return {key: ((key,), value) for key, value in data.items()} if _is_grouped(data) else {}
    return {key: ((key,), value) for key, value in lists.items()}


def _decks(data: list[Any] | dict[str, Any]) -> Groups:
    """Entries that each have `cards` of their own."""
    decks: Groups = {}
    for step, entry in data.items() if isinstance(data, dict) else enumerate(data):
        if not isinstance(entry, dict) or not _is_filled(entry.get("cards")):
            return {}
        name = step if isinstance(step, str) else entry.get("name") or entry.get("title")
        if not isinstance(name, str) or name in decks:
            name = f"deck {len(decks) + 1}"
        decks[name] = ((step, "cards"), entry["cards"])
    return decks


def _is_grouped(data: dict[str, Any]) -> bool:
    """Whether each entry is a mapping of cards by name. Cards would share their keys."""
    if not all(isinstance(group, dict) and group for group in data.values()):
        return False
    names = [name for group in data.values() for name in group]
    cards = (card for group in data.values() for card in group.values())
    return len(set(names)) == len(names) and all(isinstance(card, dict) for card in cards)
