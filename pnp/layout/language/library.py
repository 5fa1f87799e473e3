"""Finds layout files, and merges each with those that it extends and includes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from pnp.errors import Place, PnpError, Problem, failure, problem_of, suggestion
from pnp.layout.language.specs import Entry, Sheet, SheetReader, Spec, names_in, overlay
from pnp.layout.language.vocabulary import FORMAT, KINDS
from pnp.layout.limits import MAX_CHAIN, MAX_CHANGES, MAX_DEPTH, MAX_WRITTEN, Exhausted
from pnp.resources import TEMPLATES
from pnp.source.formats.decoding import MAX_TEXT_BYTES, read_bytes
from pnp.source.formats.documents import read_document
from pnp.source.model import Project
from pnp.source.paths import find_file

BUNDLED = TEMPLATES / "layouts"
_SUFFIXES = (".yaml", ".yml")


@dataclass(frozen=True, slots=True)
class _Search:
    """How a name led to a file."""

    name: str
    chain: tuple[Path, ...]
    inputs: tuple[Path, ...]
    file: Path


@dataclass(slots=True, eq=False)
class Loaded:
    file: Path | None = None
    sheet: Sheet = field(default_factory=Sheet)
    problems: list[Problem] = field(default_factory=list)
    inputs: list[Path] = field(default_factory=list)
    is_whole: bool = True  # False when a file that it needs could not be read
    searches: dict[_Search, bytes | None] = field(default_factory=dict)  # with each file's content
    content: bytes | None = None  # None if it was saved while it was read


@lru_cache(maxsize=64)
def _latest(folder: Path, name: str, chain: tuple[Path, ...]) -> list[Loaded]:
    """Holds the layout of this name, once it has been loaded whole."""
    return []


class Library:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._loaded: dict[Path, Loaded] = {}

    def load(self, name: str, place: Place, chain: tuple[Path, ...] = ()) -> Loaded:
        """The same object as an earlier library gave, unless a file that went into it differs.
        `chain` holds the files that led here, the one that names this layout last."""
        latest = _latest(self._project.folder, name, chain)
        for loaded in latest[:]:
            if all(self._leads_to(*each) for each in loaded.searches.items()):
                return loaded
        loaded = self._load(name, place, chain)
        latest[:] = [loaded] if loaded.is_whole else []
        return loaded

    def _leads_to(self, search: _Search, content: bytes | None) -> bool:
        inputs: list[Path] = []
        try:
            file = self._find(search.name, Place(), search.chain, inputs)
        except PnpError:
            return False
        is_same = (file, tuple(inputs)) == (search.file, search.inputs)
        return is_same and content is not None and _content(file) == content

    def _load(self, name: str, place: Place, chain: tuple[Path, ...]) -> Loaded:
        inputs: list[Path] = []
        try:
            file = self._find(name, place, chain, inputs)
        except PnpError as error:
            return Loaded(problems=list(error.problems), inputs=inputs, is_whole=False)
        if file not in self._loaded:
            self._loaded[file] = self._read(file, chain)
        read, search = self._loaded[file], _Search(name, chain, tuple(inputs), file)
        searches = {search: read.content, **read.searches}
        return replace(read, inputs=[*inputs, *read.inputs], searches=searches)

    def _find(self, name: str, place: Place, chain: tuple[Path, ...], inputs: list[Path]) -> Path:
        if len(chain) > MAX_CHAIN:
            raise failure(f"more than {MAX_CHAIN} layouts build on one another; merge some", place)
        folders = [*(file.parent for file in chain[-1:]), self._project.folder / "layouts", BUNDLED]
        is_path = name.lower().endswith(_SUFFIXES)
        circle = None
        for folder in folders:
            for typed in [name] if is_path else [name + suffix for suffix in _SUFFIXES]:
                found = find_file(self._project, typed, place, beside=folder)
                inputs.extend(found.inputs)
                # The search ends in the project folder, where a bare name may be a card list's.
                if found.path is None or not (
                    is_path or ".." in name or folder in found.path.parents
                ):
                    continue
                if found.path not in chain:
                    return found.path
                circle = found.path
        if circle:
            names = " > ".join(file.name for file in (*chain[chain.index(circle) :], circle))
            raise failure(
                f"these layouts build on one another in a circle: {names}; break it", place
            )
        known = [
            file.relative_to(folder).with_suffix("").as_posix()
            for folder in folders
            for pattern in ("*.yaml", "*/*.yaml")
            for file in sorted(folder.glob(pattern))
        ]
        hint = suggestion(name, known) or f"; create {name if is_path else f'layouts/{name}.yaml'}"
        raise failure(f"no layout `{name}`{hint}", place)

    def _read(self, file: Path, chain: tuple[Path, ...]) -> Loaded:
        loaded = Loaded(file)
        try:
            content = _content(file)
            document = read_document(file)
            loaded.content = content if content == _content(file) else None
            document.check_format(FORMAT)
            loaded.problems += document.notes
            reader = SheetReader(document, loaded.problems)
            self._merge(reader, loaded, (*chain, file))
        except PnpError as error:
            failures = error.problems
        except OSError as error:
            failures = (problem_of(error),)
        except Exhausted as error:
            failures = (Problem(f"this layout is too large: {error}", Place(file)),)
        else:
            return loaded
        return replace(loaded, problems=[*loaded.problems, *failures], is_whole=False)

    def _merge(self, reader: SheetReader, loaded: Loaded, chain: tuple[Path, ...]) -> None:
        def load(name: str, entry: Entry) -> Sheet:
            other = self._load(name, entry.place, chain)
            loaded.problems[:] = dict.fromkeys((*loaded.problems, *other.problems))
            loaded.inputs[:] = dict.fromkeys((*loaded.inputs, *other.inputs))
            loaded.searches |= other.searches
            loaded.is_whole &= other.is_whole
            return other.sheet

        own, extends, include = reader.sheet(), *map(reader.keys.get, ("extends", "include"))
        bases = names_in(extends)
        if extends and len(bases) > 1:
            raise failure("a layout extends one other; `include` the rest", extends.place)
        base = load(bases[0], extends) if extends and bases else Sheet()
        included = [load(name, include) for name in names_in(include)] if include else []
        sheet = loaded.sheet = Sheet(own.background or base.background, draw=base.draw)
        for layer in (base, *included, own):
            sheet.vars |= layer.vars
            sheet.parts |= layer.parts
            for name, keys in layer.styles.items():
                sheet.styles[name] = overlay(sheet.styles.get(name, {}), keys, "text")
        if loaded.is_whole:
            inherited = {spec.word("name") for spec in _all_specs(base)} - {None}
            placing = ("name", "before", "after") if bases else ("before", "after")
            if sum(any(key in spec.keys for key in placing) for spec in own.draw) > MAX_CHANGES:
                raise Exhausted(f"it makes more than {MAX_CHANGES} changes by name; make fewer")
            for spec in own.draw:
                loaded.problems += _add(sheet, spec, spec.word("name") in inherited)
            loaded.problems += [
                Problem("a change to an inherited element goes directly under `draw`", spec.place)
                for spec in _all_specs(sheet)
                if spec.kind is None
            ]


def _content(file: Path) -> bytes | None:
    try:
        return read_bytes(file, MAX_TEXT_BYTES)
    except (PnpError, OSError):
        return None


def _add(sheet: Sheet, spec: Spec, is_change: bool) -> list[Problem]:
    """Put one entry of a layout's `draw` into what it inherits."""
    name = spec.word("name")
    side = next((side for side in ("before", "after") if spec.word(side)), None)
    wanted = [spec.word(side)] if side else []
    wanted += [name] if spec.kind is None else []
    if not wanted and not is_change:
        sheet.draw = (*sheet.draw, spec)
        return []
    named = {each.word("name"): each for each in _all_specs(sheet)}
    for word in wanted:
        if word is None or word not in named:
            hint = suggestion(word or "", filter(None, named)) or "; check the layout it extends"
            return [Problem(f"no earlier element is named `{word}`{hint}", spec.place)]
    if side:
        if is_change and name != spec.word(side):
            spec = _changed(named[name], spec)
            _rewrite(sheet, name, lambda _: ())
        _rewrite(
            sheet, spec.word(side), lambda old: (spec, old) if side == "before" else (old, spec)
        )
    else:
        _rewrite(sheet, name, lambda old: (_changed(old, spec),))
    return []


def _changed(old: Spec, change: Spec) -> Spec:
    kind = change.kind or old.kind or "group"
    kept = {key: entry for key, entry in old.keys.items() if kind == old.kind or key in KINDS[kind]}
    given = {key: entry for key, entry in change.keys.items() if entry.value is not None}
    keys = overlay(kept, given, kind) | dict(change.keys)
    return Spec(kind, keys, change.children if change.kind else old.children, change.place)


def _rewrite(sheet: Sheet, name: str | None, edit: Callable[[Spec], tuple[Spec, ...]]) -> None:
    def rewritten(specs: tuple[Spec, ...]) -> Iterator[Spec]:
        for spec in specs:
            if spec.word("name") == name:
                yield from edit(spec)
            else:
                yield replace(spec, children=tuple(rewritten(spec.children)))

    sheet.draw = tuple(rewritten(sheet.draw))
    for part_name, part in sheet.parts.items():
        sheet.parts[part_name] = replace(part, children=tuple(rewritten(part.children)))
    _all_specs(sheet)


def _all_specs(sheet: Sheet) -> list[Spec]:
    """Every element, at any depth. Refuses a layout that changes have blown up."""
    specs: list[Spec] = []
    level = [*sheet.draw, *sheet.parts.values()]
    for _ in range(MAX_DEPTH + 2):
        specs += level
        if len(specs) > MAX_WRITTEN:
            raise Exhausted(f"it has more than {MAX_WRITTEN:,} elements; use `repeat` and parts")
        if not (level := [child for spec in level for child in spec.children]):
            return specs
    raise Exhausted(f"its groups are nested more than {MAX_DEPTH} deep; flatten them")
