"""YAML files read as text, lists and mappings, with the line of every value."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

from pnp.errors import Place, PnpError, Problem, failure
from pnp.source.formats.decoding import MEGABYTE, read_decoded
from pnp.source.formats.yaml_tree import Address, parse_trees

if TYPE_CHECKING:
    from pydantic import BaseModel

    from pnp.source.settings.base import Section

__all__ = ["Address", "Document", "parse_document", "read_document"]

Model = TypeVar("Model", bound="BaseModel | Section")

MAX_DOCUMENT_BYTES = 5 * MEGABYTE


@dataclass(frozen=True)
class Document:
    """Every scalar is text as typed, or None if empty, so `NO` and `1.10` stay what they are."""

    file: Path
    data: Any = None
    lines: Mapping[Address, int] = field(default_factory=dict)
    notes: tuple[Problem, ...] = ()  # of a code page that was guessed

    def place(self, *address: str | int) -> Place:
        """The place of a value, or of the nearest one around it."""
        while address and address not in self.lines:
            address = address[:-1]
        return Place(self.file, line=self.lines.get(address))

    def get(self, *address: str | int) -> Any:
        value = self.data
        for step in address:
            try:
                value = value[step]
            except (KeyError, IndexError, TypeError):
                return None
        return value

    def section(self, model: type[Model], *address: str | int) -> Model:
        """The mapping at `address` as `model`, or a PnpError with every mistake in it."""
        value = self.get(*address)
        try:
            return cast(Model, model.model_validate({} if value is None else value))
        except ValueError as error:
            from pnp.source.formats.validation import explain_errors

            problems = [
                Problem(message, self.place(*address, *inner))
                for inner, message in explain_errors(error, model, value, address)
            ]
            raise PnpError(*sorted(problems, key=lambda each: each.place.line or 0)) from None

    def valid_part(self, model: type[Model], problems: list[Problem], *address: str) -> Model:
        """As `section`, but the mistakes go to `problems`, and their keys keep the defaults."""
        value = self.get(*address)
        if value is None:
            return cast(Model, model.model_construct())
        try:
            return self.section(model, *address)
        except PnpError as error:
            problems += error.problems
        usable = {}
        for key, each in value.items() if isinstance(value, dict) else ():
            with suppress(ValueError):
                model.model_validate({key: each})
                usable[key] = each
        with suppress(ValueError):
            return cast(Model, model.model_validate(usable))
        return cast(Model, model.model_construct())

    def check_format(self, newest: int = 1) -> None:
        """Refuse a file whose `format` key is newer than this version of pnp reads."""
        typed = self.get("format") or "1"
        if not (isinstance(typed, str) and typed.isdecimal() and len(typed) < 10 and int(typed)):
            message = f"`format` is the version of the file's format; write `format: {newest}`"
            raise failure(message, self.place("format"))
        if int(typed) > newest:
            message = f"the file has format {typed}, but this pnp reads up to {newest}; upgrade pnp"
            raise failure(message, self.place("format"))


def read_document(file: Path) -> Document:
    decoded = read_decoded(file, limit=MAX_DOCUMENT_BYTES)
    return replace(parse_document(decoded.text, file), notes=decoded.notes(file))


def parse_document(text: str, file: Path) -> Document:
    trees = parse_trees(text, file)
    if len(trees) > 1:
        raise failure(
            "a `---` line above starts a second document here; remove that line",
            Place(file, trees[1].lines[()]),
        )
    return Document(file, trees[0].data, trees[0].lines) if trees else Document(file)
