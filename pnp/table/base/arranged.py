"""The designer's save, and the build that is made from it."""

from collections import Counter
from pathlib import Path

from pnp.errors import Place, Problem, Severity, failure, suggestion
from pnp.source.model import Project
from pnp.source.paths import find_file
from pnp.table.base.containers import listed, mapping
from pnp.table.base.marks import script_digest, seal_of, text_of
from pnp.table.base.pieces import PieceUpdate
from pnp.table.reading import State, objects_in, read_save

MAX_DEPTH = 30  # of bags in bags
_MOST_NAMED = 6


class Base:
    """Give it the objects of a build with `take_pieces`, and then its save with `take_rest`."""

    def __init__(self, project: Project, output: Path) -> None:
        typed, place = project.table.base or "", project.document.place("table", "base")
        found = find_file(project, typed, place)
        if found.path is None:
            near = suggestion(typed, (file.name for file in project.folder.iterdir()))
            fix = near or "; copy the save from TTS's Saves folder into the project"
            raise failure(f"there is no file `{typed}`{fix}", place)
        if found.path.resolve().is_relative_to((output / "tts").resolve()):
            message = "each build writes that folder anew; copy the save into the project"
            raise failure(f"the base cannot be in the output's `tts` folder: {message}", place)
        self._project, self.file, self.inputs = project, found.path, tuple(found.inputs)
        self.save = read_save(self.file)
        self.problems: list[Problem] = []
        self._refuse_unfit()

    def _refuse_unfit(self) -> None:
        if self.save.get("Table") == "" and not self.save.get("SaveName"):
            message = "this is a Saved Object; in TTS, save the table with Games > Save & Load"
            raise failure(message, Place(self.file))
        depths: dict[int, int] = {}
        for state, holder in objects_in(self.save):
            depths[id(state)] = depths.get(id(holder), 0) + 1
            if depths[id(state)] > MAX_DEPTH:
                message = f"its bags lie more than {MAX_DEPTH} deep in each other; take some out"
                raise failure(message, Place(self.file))

    def _say(self, message: str, severity: Severity = "note") -> None:
        self.problems.append(Problem(message, Place(self.file), severity))

    def take_pieces(self, fresh: list[State]) -> list[State]:
        """The base's objects, with ours up to date."""
        update = PieceUpdate(self._project, listed(self.save, "ObjectStates"), fresh)
        update.run()
        self.save["ObjectStates"] = update.states
        did = [f"brought {_pieces(update.updated)} up to date"]
        for verb, keys in (("added", update.added), ("removed", update.removed)):
            if keys:
                did.append(f"{verb} {_pieces(keys.total())} ({_named(keys)})")
        self._say(f"kept this table as it is arranged, and {'; '.join(did)}")
        return update.states

    def take_rest(self, ours: State) -> State:
        self._take_script(ours["LuaScript"], ours["XmlUI"])
        self._take_tabs(ours["TabStates"])
        surface = ("Table", "TableURL") if ours.get("TableURL") else ()
        return self.save | {key: ours[key] for key in ("SaveName", "GameMode", *surface)}

    def _take_script(self, lua: str, xml: str) -> None:
        held = text_of(self.save, "LuaScript"), text_of(self.save, "XmlUI")
        seal, found = seal_of(held[0]), script_digest(*held)
        is_ours = found in (seal, script_digest(lua, xml))
        if not is_ours and not (lua or xml):
            return  # the designer's own, and nothing of ours is in its way
        if not is_ours and not seal and "pnp_sources" in held[0]:
            self._say(
                "its Global script is from pnp 0.1.0, so pnp cannot tell whether you changed it in "
                "TTS; the build has the project's script instead",
                "warning",
            )
        elif not is_ours and _has_content(*held):
            what = "was changed in TTS" if seal else "is not the one that pnp made"
            keep = "the rules" if self._project.rules else "the files of `table.script` and `.ui`"
            raise failure(
                f"its Global script or UI {what}, and a build would replace it. Move what you want "
                f"to keep into {keep}, or onto an object of the table. Then empty the Global "
                "script and UI in TTS, and save again",
                Place(self.file),
            )
        self.save.update(LuaScript=lua, XmlUI=xml, LuaScriptState="")

    def _take_tabs(self, ours: State) -> None:
        """A missing tab is added, and so is a missing credit. The script's own tabs are emptied."""
        tabs = mapping(self.save, "TabStates")
        by_title = {text_of(tab, "title"): tab for tab in listed(self.save, "TabStates")}
        for tab in ours.values():
            if (old := by_title.get(tab["title"])) is None:
                free = next(number for number in range(len(tabs) + 1) if str(number) not in tabs)
                tabs[str(free)] = tab | {"id": free}
            elif not tab["body"]:
                old["body"] = ""
            elif tab["title"] == "Credits":
                body = text_of(old, "body")
                lacking = [line for line in tab["body"].splitlines() if line not in body]
                old["body"] = "\n".join(filter(None, (body, *lacking)))
        self.save["TabStates"] = tabs


def _has_content(lua: str, xml: str) -> bool:
    """A new table in TTS has comments and empty handlers, which are nobody's work."""
    from pnp.lua.tokens import BadSyntax, tokenise

    try:
        words = [token.text for token in tokenise(lua) if token.kind != "comment" and token.text]
    except BadSyntax:
        return True
    idle = {"function", "onLoad", "onload", "onUpdate", "update", "(", ")", "end"}
    outside_comments = (part.partition("<!--")[0] for part in xml.split("-->"))
    return not idle.issuperset(words) or any(part.strip() for part in outside_comments)


def _pieces(count: int) -> str:
    return f"{count} piece{'' if count == 1 else 's'}"


def _named(keys: Counter[str]) -> str:
    names = [key if count == 1 else f"{count} x {key}" for key, count in keys.items()]
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
