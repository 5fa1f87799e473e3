"""The `fonts`, `icons` and `keywords` sections of the project file."""

import re
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field

from pnp.drawing.colours import parse_colour
from pnp.drawing.items import Colour
from pnp.errors import PnpError, Problem, suggestion
from pnp.layout.text.style import Case
from pnp.source.formats.documents import Document, Settings

Entry = TypeVar("Entry", bound=Settings)

FALLBACK = "fallback"
_FLAGS = ("bold", "italic", "underline")
_CASES = ("upper", "lower", "small-caps")


def _colour(value: Any) -> Colour:
    if value is None:
        raise ValueError('put a colour that starts with # in quotes, like "#c04020"')
    return parse_colour(str(value))


TypedColour = Annotated[Colour | None, BeforeValidator(_colour)]


class FontEntry(Settings):
    regular: str
    bold: str | None = None
    italic: str | None = None
    bold_italic: str | None = None
    axes: dict[str, Annotated[float, Field(allow_inf_nan=False)]] = Field(default_factory=dict)


class IconEntry(Settings):
    icon: str  # a picture file, or the name of a bundled icon
    colour: TypedColour = None
    scale: float = Field(1.0, ge=0.1, le=10)
    credit: str | None = None


class KeywordEntry(Settings):
    bold: bool = False
    italic: bool = False
    underline: bool = False
    colour: TypedColour = None
    font: str | None = None
    case: Case | None = None
    icon: str | None = None


class TextSettings:
    """Every entry that is valid, and the problems of those that are not."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.problems: list[Problem] = []
        self.fonts = self._entries("fonts", FontEntry, "title: fonts/Title.ttf")
        self.icons = self._entries("icons", IconEntry, "coin: art/coin.svg")
        self.keywords = self._entries("keywords", KeywordEntry, "Flying: bold")
        self.fallbacks = self._fallbacks()

    def _entries(self, section: str, model: type[Entry], example: str) -> dict[str, Entry]:
        found = self.document.get(section) or {}
        is_word_list = isinstance(found, list) and all(isinstance(each, str) for each in found)
        if section == "keywords" and is_word_list:
            found = dict.fromkeys(found, "bold")
        if not isinstance(found, dict):
            message = f"`{section}` needs a line for each name, like `{example}`"
            self.problems.append(Problem(message, self.document.place(section)))
            return {}
        entries: dict[str, Entry] = {}
        for name, value in found.items():
            if (section, name) == ("fonts", FALLBACK):
                continue
            if section == "keywords" and (slip := _misspelt_style(value)):
                self.problems.append(Problem(slip, self.document.place(section, name)))
                continue
            spelt_out = _spell_out(section, value) if isinstance(value, str) else value
            document = Document(
                self.document.file, {section: {name: spelt_out}}, self.document.lines
            )
            try:
                entries[name] = document.section(model, section, name)
            except PnpError as error:
                self.problems += error.problems
        return entries

    def _fallbacks(self) -> list[str]:
        names = self.document.get("fonts", FALLBACK) or []
        names = names if isinstance(names, list) else [names]
        if all(isinstance(name, str) for name in names):
            return list(names)
        message = "`fallback` lists fonts; write it like `fallback: [fonts/Japanese.otf]`"
        self.problems.append(Problem(message, self.document.place("fonts", FALLBACK)))
        return []


def _misspelt_style(value: object) -> str | None:
    """Any other word of a keyword's phrase is taken for a colour."""
    for word in re.findall(r"[^\s,]+", value.lower()) if isinstance(value, str) else ():
        if word not in _FLAGS + _CASES and (hint := suggestion(word, _FLAGS + _CASES)):
            try:
                parse_colour(word)
            except ValueError:
                return f"`{word}` is neither a style nor a colour{hint}"
    return None


def _spell_out(section: str, short: str) -> dict[str, Any]:
    """The long form of an entry that was written as one phrase."""
    if section != "keywords":
        return {"regular" if section == "fonts" else "icon": short}
    entry: dict[str, Any] = {}
    for word in re.findall(r"[^\s,]+", short.lower()):
        if word in _FLAGS:
            entry[word] = True
        else:
            entry["case" if word in _CASES else "colour"] = word
    return entry
