"""A deck's settings and its list, made into cards."""

from dataclasses import dataclass, replace
from pathlib import Path

from pnp.errors import Place, Problem, failure
from pnp.source.cards import COLOURED
from pnp.source.cells import quoted
from pnp.source.identity import Claim, settle_ids, slug
from pnp.source.infer.art_files import Pictures
from pnp.source.infer.cells_by_role import deck_values, sort_cells
from pnp.source.infer.copies import read_quantities
from pnp.source.infer.roles import describe, settle_roles, stated_roles
from pnp.source.model import Card, Deck, Outline
from pnp.source.project.backs import STARTER_BACK, Backs
from pnp.source.project.bleed import trimmed
from pnp.source.project.card_ids import card_ids, card_name
from pnp.source.project.kinds import coloured, kind_problems, usual
from pnp.source.project.reading import STARTER, Reading
from pnp.source.project.translations import (
    Translated,
    cells_from_columns,
    cells_from_file,
    translate,
    translated_files,
)
from pnp.source.rows import CardList, ReadOptions, Row, check_cell
from pnp.source.settings.project import DeckSettings, DeckTranslation
from pnp.source.settings.roles import Roles
from pnp.source.sizes import parse_size
from pnp.source.styled_text import Run, runs_of, styled_text

DEFAULT_LAYOUT = f"{STARTER}classic"


@dataclass(frozen=True, slots=True)
class Languages:
    own: str
    wanted: str
    declared: frozenset[str]
    is_asked: bool  # whether the user named the wanted one


@dataclass(frozen=True, slots=True)
class ReadDeck:
    """A deck, with what `pnp init` needs to write it down."""

    deck: Deck
    roles: Roles
    sheet: str | None


class DeckReader:
    def __init__(
        self,
        reading: Reading,
        key: str,
        settings: DeckSettings,
        languages: Languages,
        translation: DeckTranslation,
    ) -> None:
        self._reading, self._key, self._settings = reading, key, settings
        self._languages, self._translation = languages, translation
        self._problems = reading.problems
        self._layout = settings.layout or usual(settings).layout
        self._is_starter = self._layout.startswith(STARTER)
        self._has_rules = bool(reading.document.get("rules"))
        self._options = ReadOptions(
            settings.sheet, settings.encoding, settings.separator, settings.header_row,
            settings.all_rows, in_project=reading.bare is None, plain_text=settings.plain_text,
        )  # fmt: skip

    def read(self) -> list[ReadDeck]:
        """One deck, or one for each list if the file has several."""
        settings, address = self._settings, ("decks", self._key)
        name = self._translation.name or settings.name or title_of(self._key)
        if settings.combine and settings.cards is not None:
            raise failure(
                "a deck has `cards` or `combine`, not both; remove one", self._place("combine")
            )
        if settings.combine:
            card_lists = [
                self._reading.combined(settings.combine, (*address, "combine"), self._options)
            ]
        elif settings.cards is not None:
            card_lists = self._reading.card_lists(
                settings.cards, (*address, "cards"), self._options
            )
        elif settings.kind in COLOURED:
            cells = {"copies": str(settings.count or 1)}
            rows = tuple(
                Row({"name": seat, **cells}, self._place()) for seat in self._reading.seats
            )
            card_lists = [CardList(("name", *cells), rows, self._place())]
        elif settings.layout or settings.kind != "cards":
            row = Row({"id": self._key, "name": name}, self._place())
            card_lists = [CardList(tuple(row.cells), (row,), self._place())]
        else:
            raise failure(
                "the deck lists no cards; add a line like `cards: cards.csv`", self._place()
            )
        if len(card_lists) == 1:
            return [self._deck(self._key, name, card_lists[0])]
        names = [
            (each.place.sheet or "").removeprefix(f"{each.rows[0].place.sheet}/")  # `Cards/Crew`
            for each in card_lists
        ]
        ids = settle_ids([Claim(slug(each, "deck"), each, each) for each in names])
        return [self._deck(*each) for each in zip(ids, names, card_lists, strict=True)]

    def _place(self, *key: str) -> Place:
        return self._reading.document.place("decks", self._key, *key)

    def _deck(self, deck_id: str, name: str, listed: CardList) -> ReadDeck:
        settings, reading = self._settings, self._reading
        translated = Translated(listed, self._languages.own, self._languages.declared)
        source = translated.card_list
        roles = self._roles(source, translated)
        copies = read_quantities(source, roles.quantity, self._options, self._problems)
        ids = card_ids(
            source,
            roles,
            copies,
            self._problems,
            ignored=translated.tagged,
            combined=settings.combine or (),
            has_rules=self._has_rules,
        )
        card_list = self._replaced(self._in_language(translated, roles, ids), roles)
        card_list = reading.downloads.in_list(card_list, roles, any_column=not self._is_starter)
        kept = [at for at, count in enumerate(copies) if count]
        if not kept:
            message = f"every quantity is 0, so the deck `{deck_id}` is left out"
            self._problems.append(Problem(message, card_list.place, "warning"))
        if self._is_starter:
            self._report_blanks([card_list.rows[at] for at in kept], roles)
        file = card_list.place.file
        pictures = Pictures(reading, file.parent if file and file.is_absolute() else reading.folder)
        cards = [self._card(deck_id, ids[at], card_list.rows[at], roles, copies[at]) for at in kept]
        if card_list is not source:
            cards = [
                replace(card, source_fields=source.rows[at].cells)
                for card, at in zip(cards, kept, strict=True)
            ]
        values = settings.values
        if kept and (self._is_starter or not self._has_rules):
            rows, sources = ([each.rows[at] for at in kept] for each in (card_list, source))
            faces = sort_cells(
                rows, sources, roles, pictures, self._problems if self._is_starter else []
            )
            cards = [
                replace(card, values={"by_role": face})
                for card, face in zip(cards, faces, strict=True)
            ]
            values = deck_values(faces) | values
        if settings.kind in COLOURED:
            cards = coloured(cards, roles.colour)
        default = settings.back and reading.downloads.name_of(settings.back, self._place("back"))
        if default is None and self._is_starter and settings.kind == "cards" and not roles.back:
            default = STARTER_BACK
        cards, backs = Backs(reading, pictures, default, self._place("back")).attach(
            cards, roles.back, unique=settings.unique_backs
        )
        reading.inputs.update(pictures.inputs)
        width, height, outline = self._shape()
        cards, backs = (trimmed(each, (width, height), reading) for each in (cards, backs))
        deck = Deck(
            deck_id, name, width, height, tuple(cards), tuple(backs), settings.kind, outline,
            card_list.columns, values, self._place(), settings.outline == "picture",
            settings.count or 1,
        )  # fmt: skip
        for key, message, severity in kind_problems(deck, settings):
            self._problems.append(Problem(message, self._place(key), severity))
        return ReadDeck(deck, roles, card_list.place.sheet)

    def _replaced(self, card_list: CardList, roles: Roles) -> CardList:
        """With the project's replacements made in every cell that does not name something."""
        text = self._reading.text
        if not text.replacements:
            return card_list
        kept = (roles.id, roles.quantity, roles.layout, roles.back, roles.image)

        def replaced(cell: str) -> str:
            runs = [Run(text.replaced(run.text), run.style) for run in runs_of(cell)]
            return cell if tuple(runs) == runs_of(cell) else styled_text(runs)

        rows = []
        for row in card_list.rows:
            cells = {c: cell if c in kept else replaced(cell) for c, cell in row.cells.items()}
            for column, cell in cells.items():
                check_cell(cell, row.place_of(column))
            rows.append(replace(row, cells=cells))
        return replace(card_list, rows=tuple(rows))

    def _report_blanks(self, rows: list[Row], roles: Roles) -> None:
        unseen = {roles.quantity, *roles.skip}
        for row in rows:
            if roles.quantity and not any(row.cells[each] for each in row.cells.keys() - unseen):
                message = "a quantity alone makes blank cards; if this row is a sum, delete it"
                self._problems.append(Problem(message, row.place, "warning"))

    def _shape(self) -> tuple[float, float, Outline]:
        settings = self._settings
        size, outline, _ = usual(settings)
        width, height = parse_size(settings.size or size, hexagon=settings.outline == "hexagon")
        if settings.orientation and settings.outline != "hexagon":
            width, height = sorted((width, height), reverse=settings.orientation == "landscape")
        if outline == "circle" and width != height:
            outline = "rectangle"
        if settings.outline is None or settings.outline == "picture":
            return width, height, outline
        return width, height, settings.outline

    def _roles(self, card_list: CardList, translated: Translated) -> Roles:
        stated = stated_roles(card_list, self._settings.columns or Roles(), self._place("columns"))
        if self._settings.combine:
            stated = {"id": ["id"]} | ({} if "name" in card_list.columns else {"name": []}) | stated
        roles = settle_roles(
            card_list,
            stated,
            self._options,
            [] if self._has_rules else self._problems,
            ignored=translated.tagged,
            is_layout=self._reading.is_layout if self._reading.bare else bool,
            wary=not self._is_starter,
        )
        if self._is_starter and isinstance(self._settings.cards, str):
            self._problems += describe(roles, self._options, stated, card_list.place)
            if translated.tagged and not self._languages.is_asked:
                message = (
                    f"took {quoted(sorted(translated.tagged))} for a translation; print it with "
                )
                codes = " or ".join(sorted(translated.columns))
                self._problems.append(
                    Problem(f"{message}--language {codes}", card_list.place, "note")
                )
        return roles

    def _card(self, deck_id: str, card_id: str, row: Row, roles: Roles, copies: int) -> Card:
        return Card(
            deck=deck_id,
            id=card_id,
            name=" ".join(card_name(row, roles, self._settings.combine or ()).split()),
            layout=(roles.layout and row.cells[roles.layout]) or self._layout,
            copies=copies,
            fields=row.cells,
            text="\n".join(row.cells[column] for column in roles.text if row.cells[column]),
            place=row.place,
        )

    def _in_language(self, translated: Translated, roles: Roles, ids: list[str]) -> CardList:
        card_list, wanted = translated.card_list, self._languages.wanted
        self._reading.languages.update(translated.columns)
        columns = translated.columns.get(wanted, {})
        if wanted == self._languages.own:
            # A French list may have an English translation without saying that it is French.
            if not self._languages.is_asked or not (
                translated.doubles(wanted) or wanted in self._translated_files(card_list)
            ):
                return card_list
            self._reading.is_translated = True
        cells = cells_from_columns(card_list, columns)
        if other := self._translated_list(card_list):
            keys = [column for column in (roles.id, roles.name) if column]
            filed = cells_from_file(card_list, other, keys, ids, wanted, self._problems)
            fixed = (roles.id, roles.quantity)
            for own, more in zip(cells, filed, strict=True):
                own.update(
                    (c, cell)
                    for c, cell in more.items()
                    if c not in fixed and (cell or c not in own)
                )
        elif not columns and isinstance(self._settings.cards, str):
            message = f"this list has no `{wanted}` translation, so its cards keep their text"
            self._problems.append(Problem(message, card_list.place, "warning"))
        return translate(card_list, cells, wanted, self._problems)

    def _translated_list(self, card_list: CardList) -> CardList | None:
        """The list that the project names for it, or else `cards.fr.csv` by `cards.csv`."""
        reading, languages, named = self._reading, self._languages, self._translation
        source = named.cards or (self._settings.cards if named.sheet else None)
        if source is None and (others := self._translated_files(card_list)):
            reading.languages.update(others)
            source = str(others[languages.wanted]) if languages.wanted in others else None
        if source is None:
            return None
        reading.languages.add(languages.wanted)
        address = ("translations", languages.wanted, "decks", self._key, "cards")
        options = ReadOptions(named.sheet, in_project=self._options.in_project)
        return reading.first_list(source, address, options)

    def _translated_files(self, card_list: CardList) -> dict[str, Path]:
        file = card_list.place.file
        if not (file and file.is_absolute() and isinstance(self._settings.cards, str)):
            return {}
        self._reading.inputs[file.parent] = None
        return translated_files(file, self._languages.declared)


def title_of(name: str) -> str:
    """A file's or a deck's name as a title."""
    words = name.replace("_", " ").replace("-", " ").split()
    return " ".join(word.capitalize() if word.islower() else word for word in words) or name
