"""The Lua and XML of a project without rules: the set-up button, and the project's own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from xml.parsers import expat

from pnp.errors import Place, PnpError, Problem, failure, raise_errors, suggestion
from pnp.lua.bundling import bundle
from pnp.resources import TTS
from pnp.source.formats.decoding import read_text
from pnp.source.model import Project
from pnp.source.paths import find_file
from pnp.source.settings.table import TableSettings
from pnp.table.objects import plain
from pnp.table.plan import TablePlan
from pnp.table.reading import State
from pnp.table.set_up import set_up_data

GENERIC = TTS / "generic"


@dataclass(frozen=True, slots=True)
class TableScript:
    lua: str = ""
    xml: str = ""
    inputs: tuple[Path, ...] = ()


def own_script(project: Project, settings: TableSettings) -> TableScript:
    inputs: list[Path] = []
    problems: list[Problem] = []
    own = {"script": "", "ui": ""}
    for key, read in (("script", read_text), ("ui", _read_xml)):
        try:
            if typed := getattr(settings, key):
                own[key] = read(_own_file(project, key, typed, inputs))
        except PnpError as error:
            problems += error.problems
    raise_errors(problems)
    return TableScript(own["script"], own["ui"], tuple(inputs))


def free_script(
    project: Project,
    settings: TableSettings,
    states: Sequence[State],
    plan: TablePlan | None = None,
) -> TableScript:
    """`states` are the objects on the table, where the button will put each deck back."""
    own = own_script(project, settings)
    lua, xml = own.lua, own.xml
    if settings.deal or settings.areas:
        if settings.areas and plan:
            dealer = bundle(GENERIC / "set_up.lua", [TTS], set_up_data(project, plan))
        else:  # only the dealt decks are gathered, and they stay the same objects
            dealer = bundle(GENERIC / "deal.lua", [TTS], _dealt_decks(project, settings, states))
        # The project's Lua comes first, to keep its line numbers, and runs last, to have its say.
        lua = f"local function pnp_own() {lua}\nend\n\n{dealer}\npnp_own()\n" if lua else dealer
        xml = f"{_button(settings.button)}{xml}"
    return TableScript(lua, xml, own.inputs)


def _own_file(project: Project, key: str, typed: str, inputs: list[Path]) -> Path:
    place = project.document.place("table", key)
    found = find_file(project, typed, place)
    inputs += found.inputs
    if found.path is None:
        near = suggestion(typed, (file.name for file in project.folder.iterdir()))
        raise failure(f"there is no file `{typed}`{near or '; create it, or fix the name'}", place)
    return found.path


def _read_xml(file: Path) -> str:
    """TTS takes several top-level elements, and neither a declaration nor entities."""
    xml = re.sub(r"^\s*<\?xml[^>]*\?>", lambda match: "\n" * match[0].count("\n"), read_text(file))
    try:
        expat.ParserCreate().Parse(f"<ui>{xml}</ui>", True)
    except expat.ExpatError as error:
        reason = expat.ErrorString(error.code)
        message = f"this is not valid XML ({reason}); close each tag, and write & as &amp;"
        raise failure(message, Place(file, error.lineno)) from None
    return xml


def _button(label: str) -> str:
    # TTS reads tags in a label even when they are escaped, unless something breaks them.
    text = re.sub(r"[\x00-\x1f]", " ", label).replace("<", "<\u200b")
    template = (GENERIC / "deal.xml").read_text(encoding="utf-8")
    quoted = escape(text, quote=False).replace('"', "&quot;")
    return template.format(label=quoted, width=min(900, 40 + 12 * len(label)))


def _dealt_decks(project: Project, settings: TableSettings, states: Sequence[State]) -> list[State]:
    dealt = []
    for deck in project.decks:
        notes = {f"deck:{deck.id}", *(card.key for card in deck.cards[:1])}
        pile = next((state for state in states if state.get("GMNotes") in notes), None)
        if pile and deck.id in settings.deal:
            at = pile["Transform"]
            home = {"x": at["posX"], "y": at["posY"], "z": at["posZ"]}
            dealt.append(
                {
                    "name": plain(deck.name),
                    "prefix": f"{deck.id}/",
                    "hand": settings.deal[deck.id],
                    "home": home | {"turn": at["rotY"], "flip": at["rotZ"]},
                }
            )
    return dealt
