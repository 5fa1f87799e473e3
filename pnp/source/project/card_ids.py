"""The name and the id by which each row of a list is known."""

from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from textwrap import shorten

from pnp.errors import Problem, Severity
from pnp.source.cells import quoted
from pnp.source.identity import Claim, is_legal, settle_ids, slug
from pnp.source.picture_cache import cached_picture
from pnp.source.rows import CardList, Row
from pnp.source.settings.roles import Roles


def card_ids(
    card_list: CardList,
    roles: Roles,
    copies: list[int],
    problems: list[Problem],
    *,
    ignored: set[str],
    combined: Collection[str],
    has_rules: bool,
) -> list[str]:
    """`combined` are the names of the lists that this one pairs, if it does."""
    shown = sorted(
        set(card_list.columns) - {roles.quantity, *roles.skip} - ignored, key=str.casefold
    )
    claims = []
    for row, count in zip(card_list.rows, copies, strict=True):
        given = row.cells[roles.id] if roles.id else ""
        label = given or card_name(row, roles, combined)
        cells = _typed_cells(row) or row.cells
        content = "\n".join(f"{key.casefold()}\t{cells[key]}" for key in shown if cells.get(key))
        is_given = is_legal(given) and bool(given)
        wanted = given if is_given else slug(label)
        claims.append(Claim(wanted, label, content, count, is_given))
    if roles.id:
        if not combined:  # there, the lists that are combined answer for it
            problems += _shared_ids(card_list, roles.id, "error" if has_rules else "warning")
    elif shared := [label for label, uses in Counter(c.label for c in claims).items() if uses > 1]:
        message = (
            f"several cards are called {quoted(shared, 3)}, so their ids end in a code made "
            "from their cells; an `id` column gives ids that never change"
        )
        problems.append(Problem(message, card_list.place, "note"))
    return settle_ids(claims)


def _shared_ids(card_list: CardList, column: str, severity: Severity) -> Iterator[Problem]:
    first: dict[str, Row] = {}
    for row in card_list.rows:
        given = row.cells[column]
        if given and (other := first.setdefault(given, row)) is not row:
            where = f"row {other.place.row}" if other.place.row else f"line {other.place.line}"
            message = f"the id `{given[:60]}` is also on {where}; give each card its own"
            yield Problem(message, row.place_of(column), severity)


def card_name(row: Row, roles: Roles, combined: Collection[str]) -> str:
    """A card without a name is known by the start of whatever it shows."""
    if roles.name and row.cells[roles.name]:
        return row.cells[roles.name]
    if combined:
        return " ".join(row.cells[key] for key in combined)
    cells = _typed_cells(row)
    if roles.image in cells and not roles.text:
        return Path(cells[roles.image].replace("\\", "/")).stem
    shown = {roles.colour, *roles.type, *roles.details, *roles.numbers, roles.cost}
    columns = [column for column in row.cells if column in shown]
    for group in (roles.text[:1], columns, (roles.id,), row.cells):
        if words := " ".join(cells.get(each, "") for each in group if each).strip():
            return shorten(words[:200], 60, placeholder="…").lstrip("…") or words[:60]
    return ""


def _typed_cells(row: Row) -> dict[str, str]:
    """The filled cells, but not the names that pnp gave to pictures."""
    return {key: cell for key, cell in row.cells.items() if cell and not cached_picture(cell)}
