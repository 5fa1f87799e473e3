"""Functions of pnp 0.1.0 that nothing else needs any more. `moved` leads here."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from pnp.errors import Place, PnpError, Problem, failure, raise_errors
from pnp.files import file_digest, write_atomically
from pnp.source.formats.decoding import decode
from pnp.source.infer import totals
from pnp.source.infer.non_card_rows import card_rows
from pnp.source.infer.several_lists import Block, blocks_of
from pnp.source.lists.files import read_lists
from pnp.source.model import Project
from pnp.source.rows import CardList, Line, ReadOptions
from pnp.source.settings.printing import PrintSettings
from pnp.source.settings.table import TableSettings
from pnp.source.settings.workshop import WorkshopSettings

_ENCODING_NAMES = {"big5hkscs": "cp950", "euc_jis_2004": "euc_jp"}  # as pnp 0.1.0 gave them


def print_settings(project: Project, flags: Mapping[str, Any] | None = None) -> PrintSettings:
    return project.print.with_flags(flags) if flags else project.print


def table_settings(project: Project) -> TableSettings:
    return project.table


def workshop_settings(project: Project) -> WorkshopSettings:
    raise_errors(project.workshop_errors)
    return project.workshop


def read_table(path: Path, options: ReadOptions | None = None) -> CardList:
    first, *others = read_lists(path, options or ReadOptions())
    if others:
        raise failure("there are several lists; choose one with the option `sheet`", Place(path))
    return first


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def guess_encoding(data: bytes) -> str:
    """The likeliest encoding of text that is not Unicode. With no clue, the commonest."""
    try:
        guess = (decode(data, Path()).guess or "cp1252").replace("-", "_")
    except PnpError:
        return "cp1252"
    return _ENCODING_NAMES.get(guess, guess)


def drop_asides(
    header: Line | None,
    body: list[Line],
    place: Place,
    options: ReadOptions,
    problems: list[Problem],
) -> list[Line]:
    """The lines that are cards. It cannot give several lists, so a second one below is an error."""
    blocks = blocks_of(Block(header, body), place, options, []) if header and body else []
    for block in blocks:
        if header and block.header and block.header.number != header.number:
            message = (
                "a second list with other columns starts here; give it a sheet or a file of its "
                f"own, or use {options.how('all-rows')} if the row is a card"
            )
            raise failure(message, replace(place, row=block.header.number))
    return card_rows(header, body, set(), place, options, problems)


def find_totals(body: list[Line], set_apart: Collection[int]) -> set[int]:
    return totals.find_totals(body, set_apart, ())


def add_assets(names: Iterable[str], source: Path, target: Path) -> list[str]:
    """As `Ledger.add_assets`, but at once, and with no ledger left in `target`."""
    added = []
    for name in names:
        if not ((target / name).is_file() and file_digest(target / name) == Path(name).stem):
            write_atomically(target / name, (source / name).read_bytes())
            added.append(name)
    return added
