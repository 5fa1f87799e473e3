"""From what the user typed to a `Project`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pnp.errors import Place, PnpError, Problem, failure, raise_errors, suggestion
from pnp.source.cells import quoted
from pnp.source.formats.documents import Document
from pnp.source.identity import is_legal, slug
from pnp.source.infer.copies import MAX_TOTAL_COPIES
from pnp.source.model import Project
from pnp.source.project.completing import complete_project
from pnp.source.project.decks import DeckReader, Languages, ReadDeck, title_of
from pnp.source.project.downloads import Downloads
from pnp.source.project.opening import open_source
from pnp.source.project.reading import Reading
from pnp.source.project.translations import language_code
from pnp.source.request import Request
from pnp.source.rows import MAX_DECKS
from pnp.source.seats import seats_by_side
from pnp.source.settings.printing import PrintSettings
from pnp.source.settings.project import DeckSettings, DeckTranslation, ProjectSettings, Translation
from pnp.source.settings.roles import Roles
from pnp.source.settings.table import TableSettings, table_mistakes
from pnp.source.settings.text import read_text_settings
from pnp.source.settings.workshop import WorkshopSettings

_MOST_REPORTED = 200
_LIST_OPTIONS = ("sheet", "encoding", "separator", "header_row", "all_rows", "plain_text")
_ROLE_SPELLINGS = {"qty": "quantity", "copies": "quantity", "art": "image", "number": "numbers"}


@dataclass(frozen=True, slots=True)
class Loaded:
    project: Project
    decks: tuple[ReadDeck, ...]
    bare: Path | str | None  # the list or link, if there is no project file
    is_finished: bool = False  # its cards are pictures, which the project's document lists


def load_project(request: Request) -> Project:
    """Raises PnpError with every error in the project file and its lists. A project with rules
    still needs `complete_project`, once they have supplied their cards."""
    return load_source(request).project


def load_source(request: Request) -> Loaded:
    reading = open_source(request)
    settings = _settings(reading)
    own = language_code(settings.language)
    translations = {language_code(code): each for code, each in settings.translations.items()}
    wanted = language_code(request.language or own)
    languages = Languages(own, wanted, frozenset(translations), bool(request.language))
    translation = translations.get(languages.wanted, Translation())
    document, mistakes, workshop_errors = reading.document, list[Problem](), list[Problem]()
    printing = document.valid_part(PrintSettings, mistakes, "print")
    table = document.valid_part(TableSettings, mistakes, "table")
    workshop = document.valid_part(WorkshopSettings, workshop_errors, "workshop")
    reading.text = read_text_settings(document, mistakes)
    reading.downloads = Downloads(
        request.download_pictures or (settings.download_pictures and request.trust),
        is_asked_for=settings.download_pictures,
    )
    reading.seats = sum(seats_by_side(settings.players[1]), ())
    decks = list(_decks(reading, request, settings, languages, translation))
    filled = tuple(each.deck for each in decks if each.deck.cards)
    if reading.has_every_deck and filled and not settings.rules:
        mistakes += table_mistakes(table.for_decks(filled), filled, settings.players, document)
    reading.problems += reading.downloads.problems()
    rulebook = None
    with _collecting(reading):
        rulebook = _rulebook(reading, settings, languages, translation)
    _check(reading, decks, languages, [*mistakes, *workshop_errors])
    game_id = settings.id or slug(reading.folder.name, "game")
    project = Project(
        id=f"{game_id}-{wanted}" if wanted != own or reading.is_translated else game_id,
        title=translation.title or settings.title or title_of(reading.folder.name),
        folder=reading.folder,
        document=reading.document,
        decks=filled,
        version=settings.version,
        designer=settings.designer,
        description=translation.description or settings.description,
        credits=settings.credits,
        players=settings.players,
        language=languages.wanted,
        rules=settings.rules,
        rulebook=rulebook,
        values=_overlaid(settings.values, translation.values),
        trusted=request.trust,
        inputs=tuple(reading.inputs),
        online=reading.online or bool(reading.downloads.failures),
        problems=tuple(dict.fromkeys((*mistakes, *reading.problems))),
        hyphenate=settings.hyphenate,
        print=printing,
        table=table,
        text=reading.text,
        workshop=workshop,
        workshop_errors=tuple(workshop_errors),
    )
    if not project.rules:
        project = complete_project(project)
    return Loaded(project, tuple(decks), reading.bare, reading.is_finished)


@contextmanager
def _collecting(reading: Reading) -> Iterator[None]:
    """Notes an error and goes on, so that all are reported together."""
    try:
        yield
    except PnpError as error:
        reading.problems += error.problems


def _settings(reading: Reading) -> ProjectSettings:
    document = reading.document
    if not isinstance(document.data, dict):
        message = (
            "a project file needs `decks:` with at least one deck; `pnp init` writes an example"
        )
        raise failure(message, document.place())
    document.check_format()
    return document.valid_part(ProjectSettings, reading.problems)


def _decks(
    reading: Reading,
    request: Request,
    settings: ProjectSettings,
    languages: Languages,
    translation: Translation,
) -> Iterator[ReadDeck]:
    document = reading.document
    if len(settings.decks) > MAX_DECKS:
        raise failure(f"a project may have at most {MAX_DECKS} decks", document.place("decks"))
    for key in sorted(translation.decks.keys() - settings.decks.keys()):
        message = f"there is no deck `{key}` to translate{suggestion(key, settings.decks)}"
        reading.problems.append(
            Problem(message, document.place("translations", languages.wanted, "decks", key))
        )
    copies = 0
    for key in settings.decks:
        place = document.place("decks", key)
        if not is_legal(key):
            message = f"`{key}` will name a folder, so write it like `{slug(key, 'deck')}`; "
            reading.problems.append(Problem(message + "its `name` can be anything", place))
        decks = []
        with _collecting(reading):
            deck = _with_options(
                document.section(DeckSettings, "decks", key), request, len(settings.decks)
            )
            named = translation.decks.get(key, DeckTranslation())
            decks = DeckReader(reading, key, deck, languages, named).read()
        reading.has_every_deck &= bool(decks)
        copies += sum(card.copies for each in decks for card in each.deck.cards)
        yield from decks
        if copies > MAX_TOTAL_COPIES:
            message = f"the game has {copies:,} cards, more than the limit of {MAX_TOTAL_COPIES:,}"
            reading.problems.append(Problem(f"{message}; check the quantities", place))
            reading.has_every_deck = False
            return


def _with_options(deck: DeckSettings, request: Request, decks: int) -> DeckSettings:
    """The command line's reading options win over the project file's."""
    values = {name: getattr(request, name) for name in _LIST_OPTIONS}
    given: dict[str, Any] = {k: v for k, v in values.items() if v is not None and v is not False}
    if request.column:
        stated = deck.columns.given() if deck.columns else {}
        given["columns"] = Roles(**stated | _column_options(request.column).given())
    if given and decks > 1:
        names = quoted(name.replace("_", "-") for name in given)
        raise failure(f"this project has several decks, so set {names} in its project file instead")
    return deck.model_copy(update=given)


def _column_options(options: tuple[str, ...]) -> Roles:
    roles: dict[str, list[str]] = {}
    for option in options:
        role, equals, column = (part.strip() for part in option.partition("="))
        if not equals or not column:
            raise failure(f"write --column as ROLE=COLUMN, like quantity=Qty, not `{option}`")
        roles.setdefault(_ROLE_SPELLINGS.get(role.lower(), role.lower()), []).append(column)
    data = {role: columns[0] if len(columns) == 1 else columns for role, columns in roles.items()}
    return Document(Path("--column"), data).section(Roles)


def _rulebook(
    reading: Reading, settings: ProjectSettings, languages: Languages, translation: Translation
) -> Path | None:
    place = reading.document.place("rulebook")
    if translation.rulebook:
        return reading.require(
            translation.rulebook, reading.document.place("translations", languages.wanted)
        )
    if not settings.rulebook:
        return None
    path = reading.require(settings.rulebook, place)
    if languages.wanted == languages.own:
        return path
    beside = path.with_suffix(f".{languages.wanted}{path.suffix}")
    if found := reading.find(str(beside), place):
        return found
    message = f"the rulebook is not translated; add `{beside.name}` beside it"
    reading.problems.append(Problem(message, place, "warning"))
    return path


def _check(
    reading: Reading, decks: list[ReadDeck], languages: Languages, in_sections: list[Problem]
) -> None:
    whole = Place(reading.document.file)
    problems = reading.problems
    for deck_id, count in Counter(each.deck.id.casefold() for each in decks).items():
        if count > 1:
            problems.append(Problem(f"two decks are called `{deck_id}`; rename one", whole))
    errors = list(dict.fromkeys(each for each in problems if each.severity == "error"))
    if len(errors) > _MOST_REPORTED:
        errors[_MOST_REPORTED:] = [
            Problem(f"and {len(errors) - _MOST_REPORTED:,} more errors", whole)
        ]
    if errors:
        raise_errors(_in_reading_order([*errors, *in_sections], reading.document.file))
    if not decks:
        raise failure("the project has no decks; list at least one under `decks:`", whole)
    if not any(each.deck.cards for each in decks):
        raise failure("every quantity is 0, so there are no cards; give one a quantity", whole)
    known = sorted({languages.own, *languages.declared, *reading.languages})
    if languages.wanted not in known:
        raise failure(
            f"there is no `{languages.wanted}` translation, only {quoted(known)}; add columns like "
            f"`name ({languages.wanted})`, or a list named like `cards.{languages.wanted}.csv`",
            whole,
        )


def _in_reading_order(errors: list[Problem], project_file: Path) -> list[Problem]:
    """The project file's errors from top to bottom, and then those of its lists."""
    own = [each for each in errors if each.place.file == project_file and each.place.line]
    return sorted(own, key=lambda each: each.place.line or 0) + [e for e in errors if e not in own]


def _overlaid(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: _overlaid(base[key], value)
        if isinstance(value, dict) and isinstance(base.get(key), dict)
        else value
        for key, value in over.items()
    }
