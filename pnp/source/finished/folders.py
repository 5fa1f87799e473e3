"""A folder of card pictures, with backs and copies told from the files' names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pnp.errors import Place, Problem, failure
from pnp.source.cells import is_picture, quoted
from pnp.source.finished.measuring import POKER, FinishedCard, pixel_size, size_of_pixels
from pnp.source.paths import Confined, entries

MAX_FILES, MAX_DEPTH = 5000, 3

_BACK = r"(?:card[ _-]*)?back(?:side)?s?|reverse|verso|dos|dorso|r[uü]e?ckseiten?"
_FRONT = r"(?:card[ _-]*)?(?:fronts?|faces?)|recto|vorderseiten?"
_SIDE = rf"(?:(?P<back>{_BACK})|{_FRONT})"
_WHOLE_SIDE = re.compile(rf"[\d\s_.-]*{_SIDE}", re.I)
_MARKED_SIDE = re.compile(rf"(?:[\s_.-]*[\[(]{_SIDE}(?:, ?(?P<copies>\d{{1,4}}))?[\])])", re.I)
_LAST_SIDE = re.compile(rf"(?P<gap>[\s_.-]+){_SIDE}$", re.I)
_FIRST_SIDE = re.compile(rf"^{_SIDE}(?P<gap>[\s_.-]+)", re.I)
_COPIES = re.compile(
    r"^(\d{1,4}) ?[x×][\s_-]+|^[x×](\d{1,4})[\s_-]+"
    r"|[\s_-]+[x×] ?(\d{1,4})$|[\s_-]+(\d{1,4})[x×]$"
    r"|[\s_-]*[\[(](?:[x×](\d{1,4})|(\d{1,4})[x×])[\])]$",
    re.I,
)


@dataclass(frozen=True, slots=True)
class _Picture:
    file: Path
    group: Path  # its folder, less any that is called `fronts` or `backs`
    name: str  # empty for the back of all
    is_back: bool
    copies: int


class PictureFolder:
    def __init__(self, project: Confined) -> None:
        self._project, self._top = project, project.folder
        self.inputs: list[Path] = []
        self.problems: list[Problem] = []

    def cards(self) -> list[FinishedCard]:
        pictures = list(self._walk(self._top, self._top, False, MAX_DEPTH))
        if len(pictures) > MAX_FILES:
            message = (
                f"this folder has more than {MAX_FILES:,} pictures; name one with a single game"
            )
            raise failure(message, Place(self._top))
        fronts = [each for each in pictures if not each.is_back]
        if not fronts:
            raise failure(
                "this folder has no picture of a card's front; add some", Place(self._top)
            )
        backs = self._backs(fronts, [each for each in pictures if each.is_back])
        cards = []
        for front in fronts:
            pixels, back = pixel_size(front.file), backs.get(front)
            deck = " ".join(front.group.relative_to(self._top).parts) or "Cards"
            size = size_of_pixels(pixels) if pixels else POKER
            back_name = self._typed(back) if back else ""
            cards.append(
                FinishedCard(deck, front.name, self._typed(front), size, back_name, front.copies)
            )
        return cards

    def _typed(self, picture: _Picture) -> str:
        return picture.file.relative_to(self._top).as_posix()

    def _walk(self, folder: Path, group: Path, is_back: bool, depth: int) -> Iterator[_Picture]:
        self.inputs.append(folder)
        found = [
            e for e in entries(self._project, folder) if not e.name.startswith((".", "~$", "__"))
        ]
        found.sort(key=_natural)
        files = [each for each in found if each.is_file() and is_picture(each.name)]
        if len(pdfs := [each for each in files if each.suffix.lower() == ".pdf"]) < len(files) / 2:
            files = [each for each in files if each not in pdfs]  # the rules, beside the cards
        plain = {_without_copies(file.stem)[0].casefold() for file in files}
        yield from (_named(file, group, is_back, plain) for file in files)
        for inner in (each for each in found if depth and each.is_dir() and each.name != "output"):
            if (inner / "manifest.json").exists():  # a build's own pictures
                continue
            side = _WHOLE_SIDE.fullmatch(inner.name)
            inner_is_back = bool(side["back"]) if side else is_back
            yield from self._walk(
                inner, group if side else group / inner.name, inner_is_back, depth - 1
            )

    def _backs(self, fronts: list[_Picture], backs: list[_Picture]) -> dict[_Picture, _Picture]:
        """A back of the same name; or one for each, in order; or the nearest one for all."""
        named = {(each.group, each.name.casefold()): each for each in backs}
        found = {f: back for f in fronts if (back := named.get((f.group, f.name.casefold())))}
        used = set(found.values())
        spare = [each for each in backs if each not in used]
        for group in dict.fromkeys(each.group for each in fronts):
            bare = [each for each in fronts if each.group == group and each not in found]
            for folder in (group, *group.parents):
                near = [each for each in spare if each.group == folder]
                for_all = [e for e in near if e.name.casefold() in ("", group.name.casefold())]
                for_all.sort(key=lambda each: not each.name)
                if folder == group and len(near) == len(bare) > 1 and not for_all:
                    found |= zip(bare, near, strict=True)
                    message = "fronts and backs have different names, so they are paired in order"
                    self.problems.append(Problem(message, Place(group), "note"))
                elif for_all or len(near) == 1:
                    found |= dict.fromkeys(bare, (for_all or near)[0])
                else:
                    continue
                break
        used = set(found.values())
        if unused := [self._typed(each) for each in backs if each not in used]:
            message = (
                f"no card has the back {quoted(unused)}; name a back like its front, as in "
                "`Guard back.png`, or call it `back.png` to give it to all"
            )
            self.problems.append(Problem(message, Place(self._top), "warning"))
        return found


def _natural(path: Path) -> list[str]:
    return [
        part.rjust(12, "0") if part.isdecimal() else part
        for part in re.split(r"(\d+)", path.name.casefold())
    ]


def _without_copies(stem: str) -> tuple[str, int]:
    found = _COPIES.search(stem)
    if found and (name := stem.replace(found[0], "", 1).strip()):
        return name, int(next(filter(None, found.groups())))
    return stem, 1


def _named(file: Path, group: Path, is_back: bool, plain: set[str]) -> _Picture:
    """`Strike Back` is a card's name, unless there is also a `Strike` or a `Strike Front`."""
    name, copies = _without_copies(file.stem.strip())
    if (side := _WHOLE_SIDE.fullmatch(name)) and side["back"] and not name[0].isdecimal():
        return _Picture(file, group, "", True, 1)
    side = _MARKED_SIDE.search(name) or _LAST_SIDE.search(name) or _FIRST_SIDE.search(name)
    if side and (rest := (name[: side.start()] + name[side.end() :]).strip()):
        parts = side.groupdict()
        is_plain = side.re is not _FIRST_SIDE and parts.get("gap") != " "
        is_general = rest.casefold() in ("common", "shared", "default", "deck")
        if is_plain or is_general or rest.isdecimal() or _is_pair(rest, plain):
            name, more = _without_copies(rest)
            is_back, copies = bool(side["back"]), int(parts.get("copies") or max(copies, more))
    return _Picture(file, group, " ".join(name.replace("_", " ").split()), is_back, copies)


def _is_pair(rest: str, plain: set[str]) -> bool:
    own = re.compile(
        rf"(?:(?:{_BACK}|{_FRONT})[\s_.-]+)?{re.escape(rest)}(?:[\s_.-]+(?:{_BACK}|{_FRONT}))?",
        re.I,
    )
    return sum(bool(own.fullmatch(each)) for each in plain) > 1
