"""The `fonts`, `icons`, `keywords` and `replacements` sections of the project file."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar

from pnp.drawing.colours import parse_colour
from pnp.drawing.items import Colour
from pnp.errors import PnpError, Problem, suggestion
from pnp.source.formats.documents import Document
from pnp.source.settings.base import Section, before, limits

Entry = TypeVar("Entry", bound=Section)

Case = Literal["as-typed", "upper", "lower", "small-caps"]

FALLBACK = "fallback"
MAX_REPLACEMENTS = 1000
MAX_REPLACEMENT_LETTERS = 500
_EMOJI_MARK = "\ufe0f"  # invisible; some keyboards add it to an emoji and others do not
_EXAMPLES = {
    "fonts": "title: fonts/Title.ttf",
    "icons": "coin: art/coin.svg",
    "keywords": "Flying: bold",
    "replacements": '"%n": "\\n"',
}
_FLAGS = ("bold", "italic", "underline")
_CASES = ("upper", "lower", "small-caps")


def _colour(value: Any) -> Colour:
    if value is None:
        raise ValueError('put a colour that starts with # in quotes, like "#c04020"')
    return parse_colour(str(value))


TypedColour = Annotated[Colour | None, before(_colour)]


class FontEntry(Section):
    regular: str
    bold: str | None = None
    italic: str | None = None
    bold_italic: str | None = None
    axes: dict[str, Annotated[float, limits(allow_inf_nan=False)]] = field(default_factory=dict)


class IconEntry(Section):
    icon: str  # a picture file, or the name of a bundled icon
    colour: TypedColour = None
    scale: Annotated[float, limits(ge=0.1, le=10)] = 1.0
    credit: str | None = None


class KeywordEntry(Section):
    bold: bool = False
    italic: bool = False
    underline: bool = False
    colour: TypedColour = None
    font: str | None = None
    case: Case | None = None
    icon: str | None = None


@dataclass(frozen=True)
class TextSettings:
    fonts: Mapping[str, FontEntry] = field(default_factory=dict)
    fallbacks: tuple[str, ...] = ()  # fonts for letters that the chosen font lacks
    icons: Mapping[str, IconEntry] = field(default_factory=dict)
    keywords: Mapping[str, KeywordEntry] = field(default_factory=dict)
    replacements: Mapping[str, str] = field(default_factory=dict)

    def replaced(self, text: str) -> str:
        """`text` with the project's replacements made, in one pass and the longest first."""
        if not self.replacements:
            return text
        return self._replaceable.sub(lambda found: self.replacements[found[1]], text)

    @cached_property
    def _replaceable(self) -> re.Pattern[str]:
        keys = sorted(self.replacements, key=len, reverse=True)
        return re.compile(f"({'|'.join(map(re.escape, keys))}){_EMOJI_MARK}?")


def read_text_settings(document: Document, problems: list[Problem]) -> TextSettings:
    """Every entry that is valid. The mistakes in the others are added to `problems`."""
    return TextSettings(
        _entries(document, "fonts", FontEntry, problems),
        _fallbacks(document, problems),
        _entries(document, "icons", IconEntry, problems),
        _entries(document, "keywords", KeywordEntry, problems),
        _replacements(document, problems),
    )


def _named_values(document: Document, section: str, problems: list[Problem]) -> dict[str, Any]:
    found = document.get(section) or {}
    is_word_list = isinstance(found, list) and all(isinstance(each, str) for each in found)
    if section == "keywords" and is_word_list:
        return dict.fromkeys(found, "bold")
    if isinstance(found, dict):
        return found
    message = f"`{section}` needs a line for each name, like `{_EXAMPLES[section]}`"
    problems.append(Problem(message, document.place(section)))
    return {}


def _entries(
    document: Document, section: str, model: type[Entry], problems: list[Problem]
) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for name, value in _named_values(document, section, problems).items():
        if (section, name) == ("fonts", FALLBACK):
            continue
        if section == "keywords" and (slip := _misspelt_style(value)):
            problems.append(Problem(slip, document.place(section, name)))
            continue
        spelt_out = _spell_out(section, value) if isinstance(value, str) else value
        alone = Document(document.file, {section: {name: spelt_out}}, document.lines)
        try:
            entries[name] = alone.section(model, section, name)
        except PnpError as error:
            problems += error.problems
    return entries


def _fallbacks(document: Document, problems: list[Problem]) -> tuple[str, ...]:
    names = document.get("fonts", FALLBACK) or []
    names = names if isinstance(names, list) else [names]
    if all(isinstance(name, str) for name in names):
        return tuple(names)
    message = "`fallback` lists fonts; write it like `fallback: [fonts/Japanese.otf]`"
    problems.append(Problem(message, document.place("fonts", FALLBACK)))
    return ()


def _replacements(document: Document, problems: list[Problem]) -> dict[str, str]:
    typed = _named_values(document, "replacements", problems)
    if len(typed) > MAX_REPLACEMENTS:
        message = f"there are more than the limit of {MAX_REPLACEMENTS:,} replacements; remove some"
        problems.append(Problem(message, document.place("replacements")))
        return {}
    found = {}
    for old, new in typed.items():
        key, new = unicodedata.normalize("NFC", old).removesuffix(_EMOJI_MARK), new or ""
        if key and isinstance(new, str) and len(new) <= MAX_REPLACEMENT_LETTERS:
            found[key] = new
        else:
            message = (
                f"a replacement is the text to find and at most {MAX_REPLACEMENT_LETTERS} letters "
                f"to print, each in quotes, like `{_EXAMPLES['replacements']}`"
            )
            problems.append(Problem(message, document.place("replacements", old)))
    return found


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
