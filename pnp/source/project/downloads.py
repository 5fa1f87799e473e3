"""Pictures that a list gives as links. They are fetched only if the user allows it."""

import io
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from pnp.errors import Place, Problem, problem_of
from pnp.files import digest, write_atomically
from pnp.resources import cache_folder
from pnp.source.cells import is_link, is_picture
from pnp.source.formats.decoding import MEGABYTE
from pnp.source.picture_cache import cached_picture, keep_picture
from pnp.source.rows import CardList
from pnp.source.settings.roles import Roles

MAX_PICTURE_BYTES = 30 * MEGABYTE
MAX_PICTURE_SECONDS = 30
MAX_TOTAL_BYTES = 1000 * MEGABYTE  # in one command; the next goes on from there
MAX_TOTAL_SECONDS = 180
_FRESH_SECONDS = 24 * 60 * 60
_AT_ONCE = 6
_NAMED_FAILURES = 10
# From the page that shares a file to the file itself.
_SHARING_PAGES = (
    (
        r"https://drive\.google\.com/(?:file/d/|open\?id=)([\w-]+).*",
        r"https://drive.google.com/uc?export=download&id=\1",
    ),
    (r"(https://www\.dropbox\.com/.*[?&])dl=0", r"\1dl=1"),
    (r"(https://github\.com/[^/]+/[^/]+)/blob/", r"\1/raw/"),
)


@dataclass
class Downloads:
    """A picture that was fetched before comes from the cache, even if fetching is not allowed."""

    is_allowed: bool = False
    is_asked_for: bool = False  # by the project file, which only --trust makes count
    failures: dict[str, tuple[str, Place]] = field(default_factory=dict)  # by link
    _unfetched: dict[str, Place] = field(default_factory=dict)
    _bytes: int = 0
    _seconds: float = 0.0

    def in_list(self, card_list: CardList, roles: Roles, *, any_column: bool) -> CardList:
        """The list with each picture's name in the cache in place of its link."""
        links = {
            cell: row.place_of(column)
            for row in reversed(card_list.rows)
            for column, cell in row.cells.items()
            if is_link(cell)
            and (column in (roles.image, roles.back) or (any_column and is_picture(cell)))
        }
        if not (names := self._names(dict(reversed(links.items())))):
            return card_list
        rows = (
            replace(row, cells={key: names.get(cell, cell) for key, cell in row.cells.items()})
            for row in card_list.rows
        )
        return replace(card_list, rows=tuple(rows))

    def name_of(self, typed: str, place: Place) -> str:
        return self._names({typed: place}).get(typed, typed) if is_link(typed) else typed

    def problems(self) -> list[Problem]:
        said = [
            (f"could not download {link[:200]}: {why}", place)
            for link, (why, place) in self.failures.items()
        ]
        if rest := said[_NAMED_FAILURES:]:
            more = f"{len(rest)} more pictures could not be downloaded"
            said[_NAMED_FAILURES:] = [(more, rest[0][1])]
        if count := len(self._unfetched):
            what = f"{count} pictures are links" if count > 1 else "1 picture is a link"
            how = "--trust or --download-pictures" if self.is_asked_for else "--download-pictures"
            message = f"{what}, and nothing is downloaded unasked; to allow it, add {how}"
            said.append((message, next(iter(self._unfetched.values()))))
        return [Problem(message, place, "warning") for message, place in said]

    def _names(self, links: Mapping[str, Place]) -> dict[str, str]:
        names = {link: name for link in links if (name := _remembered(link))}
        if not self.is_allowed:
            self._unfetched |= {link: place for link, place in links.items() if link not in names}
            return names
        day_ago = time.time() - _FRESH_SECONDS
        due = [each for each in links if each not in names or _note(each).stat().st_mtime < day_ago]
        for link, outcome in self._fetch_all(due).items() if due else ():
            if isinstance(outcome, str):
                names[link] = outcome
            else:
                stale = ". The copy from an earlier download is used" * (link in names)
                self.failures[link] = f"{outcome}{stale}", links[link]
        return names

    def _fetch_all(self, links: list[str]) -> dict[str, str | Exception]:
        from multiprocessing import TimeoutError
        from multiprocessing.pool import ThreadPool  # its threads cannot hold up Ctrl-C

        late = TimeoutError(
            f"one command downloads for at most {MAX_TOTAL_SECONDS} seconds and "
            f"{MAX_TOTAL_BYTES // MEGABYTE:,} MB; run it again to go on"
        )
        outcomes: dict[str, str | Exception] = dict.fromkeys(links, late)
        if self._bytes >= MAX_TOTAL_BYTES or self._seconds >= MAX_TOTAL_SECONDS:
            return outcomes
        started = time.monotonic() - self._seconds
        with ThreadPool(min(_AT_ONCE, len(links))) as pool:
            results = pool.imap_unordered(_fetch, links)
            waiting = len(links)
            while waiting and self._bytes < MAX_TOTAL_BYTES and self._seconds < MAX_TOTAL_SECONDS:
                try:
                    link, outcomes[link], size = results.next(0.2)
                    waiting, self._bytes = waiting - 1, self._bytes + size
                except TimeoutError:
                    pass
                self._seconds = time.monotonic() - started
        return outcomes


def file_address(link: str) -> str:
    for page, address in _SHARING_PAGES:
        link = re.sub(f"^{page}", address, link)
    return link


def _note(link: str) -> Path:
    """The file that holds the name of what a link last gave."""
    return cache_folder() / "links" / f"{digest(link.encode())}.txt"


def _remembered(link: str) -> str | None:
    try:
        path = cached_picture(_note(link).read_text("ascii", "replace"))
    except OSError:
        return None
    return path.name if path else None


def _fetch(link: str) -> tuple[str, str | Exception, int]:
    """The link, the picture's name or why there is none, and its size."""
    from pnp.source.formats.download import Unreachable, download

    try:
        data = download(file_address(link), MAX_PICTURE_BYTES, MAX_PICTURE_SECONDS)
        if not (suffix := _suffix_of(data)):
            raise Unreachable("it is no picture that pnp can read; link to a PNG, JPEG or SVG")
        name = keep_picture(data, suffix)
        write_atomically(_note(link), name.encode())
    except Unreachable as error:
        return link, error, 0
    except OSError as error:
        return link, Unreachable(problem_of(error)), 0
    return link, name, len(data)


def _suffix_of(data: bytes) -> str | None:
    from PIL import Image

    if data.startswith(b"%PDF"):
        return ".pdf"
    if data.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<") and b"<svg" in data[:10_000]:
        return ".svg"
    formats = ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF", "PSD")
    try:
        kind = Image.open(io.BytesIO(data), formats=formats).format
    except (OSError, ValueError, KeyError, Image.DecompressionBombError):
        return None
    return ".jpg" if kind in ("JPEG", "MPO") else f".{kind}".lower()
