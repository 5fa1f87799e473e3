"""Card lists on the web, such as a published Google Sheet, with a copy kept for use offline."""

import io
import re
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from pnp.errors import Place, Problem, failure
from pnp.files import digest, write_atomically
from pnp.resources import cache_folder
from pnp.source.formats.decoding import MAX_TEXT_BYTES
from pnp.source.formats.download import NotShared, TooLarge, Unreachable, download
from pnp.source.lists.files import LIST_SUFFIXES, lists_in
from pnp.source.rows import CardList, ReadOptions

_SECONDS = 60
_SHEET = re.compile(r"(?:/a/[\w.-]+)?/spreadsheets(?:/u/\d+)?/d/(e/)?([\w-]+)(?:/(\w*).*)?")
_AT_GOOGLE = re.compile(r"https://(docs\.google\.com|[\w.-]+\.googleusercontent\.com)/")
_PUBLISH = (
    "in Google Sheets, use File > Share > Publish to web, or let anyone with the link view it"
)


def is_google_sheet(link: str) -> bool:
    return bool(re.match(r"https://docs\.google\.com(/a/[\w-][\w.-]*)?/spreadsheets/", link))


def link_name(link: str) -> str:
    """A name for the game that a link lists."""
    path = re.sub(r"^\w+://[^/]*|[?#].*", "", link)
    if sheet := _SHEET.search(path):
        return f"sheet-{digest(sheet[2].encode())[:6]}"
    return PurePosixPath(unquote(path)).stem or "cards"


def download_address(link: str, sheet: str | None) -> str:
    """The address of a Google Sheet's data, from that of its page. Other links are left alone."""
    parts = urlsplit(link.strip())
    query = dict(parse_qsl(parts.fragment) + parse_qsl(parts.query))
    match = _SHEET.fullmatch(parts.path)
    is_data = query.get("output", "html") != "html" or "format" in query or "tqx" in query
    if match and (sheet or not is_data):
        wanted = {"output" if match[1] else "format": "xlsx" if sheet else "csv"}
        if "gid" in query and not sheet:
            wanted |= {"gid": query["gid"]} | ({"single": "true"} if match[1] else {})
        path = (
            f"/spreadsheets/d/e/{match[2]}/pub"
            if match[1]
            else f"/spreadsheets/d/{match[2]}/export"
        )
        parts = parts._replace(path=path, query=urlencode(wanted))
    return quote(parts._replace(fragment="").geturl(), safe="%/:=&?~+!$,;'@()*[]")


def read_link(link: str, options: ReadOptions, place: Place, *, trusted: bool) -> list[CardList]:
    """Fetches the list, or falls back on the last copy that read well."""
    if not trusted and not is_google_sheet(link):
        message = "a project may fetch only Google Sheets; add --trust if you trust it to fetch"
        raise failure(f"{message} {link}", place)
    try:
        address = download_address(link, options.sheet)
        parts = urlsplit(address)
    except ValueError:
        raise failure(f"`{link}` is not a valid link; copy it again", place) from None
    suffix = PurePosixPath(parts.path).suffix.lower()
    shown = Path(
        parts.hostname or "", link_name(link) + (suffix if suffix in LIST_SUFFIXES else "")
    )
    copy = cache_folder() / "links" / digest(address.encode())
    try:
        data = download(address, MAX_TEXT_BYTES, _SECONDS, bool if trusted else _AT_GOOGLE.match)
    except Unreachable as error:
        reason = f"{error}; {_PUBLISH}" if isinstance(error, NotShared) else str(error)
        if isinstance(error, TooLarge) or not copy.is_file():
            raise failure(f"could not fetch {link}: {reason}", place) from None
        first, *others = lists_in(io.BytesIO(copy.read_bytes()), shown, options)
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(copy.stat().st_mtime))
        message = f"using the cached copy of {when}, as the link could not be fetched: {reason}"
        stale = Problem(message, Place(shown), "warning")
        return [replace(first, problems=(stale, *first.problems)), *others]
    card_lists = lists_in(io.BytesIO(data), shown, options)
    with suppress(OSError):  # a read-only cache costs only the offline copy
        write_atomically(copy, data)
    return card_lists
