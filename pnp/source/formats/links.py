"""Card lists on the web, such as a published Google Sheet, with a copy kept for use offline."""

import io
import re
import time
from contextlib import suppress
from dataclasses import replace
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.error import HTTPError
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from pnp import __version__
from pnp.errors import Place, Problem, failure
from pnp.files import digest, write_atomically
from pnp.resources import cache_folder
from pnp.source.formats.card_list import LIST_SUFFIXES, ReadOptions, Table, tables_in
from pnp.source.formats.decoding import MAX_TEXT_BYTES, check_size

_WAIT_SECONDS = 10  # for each answer
_TOTAL_SECONDS = 60
_SHEET = re.compile(r"/spreadsheets(?:/u/\d+)?/d/(e/)?([\w-]+)(?:/(\w*).*)?")
_GOOGLE_HOSTS = re.compile(r"docs\.google\.com|[\w.-]+\.googleusercontent\.com")
_PUBLISH = (
    "in Google Sheets, use File > Share > Publish to web, or let anyone with the link view it"
)


class _Unreachable(Exception):
    """Why a link gave no list."""


def is_google_sheet(link: str) -> bool:
    return bool(re.match(r"https://docs\.google\.com/spreadsheets/", link))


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


def read_link(link: str, options: ReadOptions, place: Place, *, trusted: bool) -> list[Table]:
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
        data = _fetch(address, shown, trusted)
    except _Unreachable as reason:
        if not copy.is_file():
            raise failure(f"could not fetch {link}: {reason}", place) from None
        first, *others = tables_in(io.BytesIO(copy.read_bytes()), shown, options)
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(copy.stat().st_mtime))
        message = f"using the cached copy of {when}, as the link could not be fetched: {reason}"
        stale = Problem(message, Place(shown), "warning")
        return [replace(first, problems=(stale, *first.problems)), *others]
    tables = tables_in(io.BytesIO(data), shown, options)
    with suppress(OSError):  # a read-only cache costs only the offline copy
        write_atomically(copy, data)
    return tables


class _Redirects(HTTPRedirectHandler):
    def __init__(self, trusted: bool) -> None:
        self._trusted = trusted

    def redirect_request(self, *arguments: Any) -> Request | None:
        target = urlsplit(arguments[-1])
        if target.hostname == "accounts.google.com":
            raise _Unreachable(f"the sheet is private; {_PUBLISH}")
        is_google = target.scheme == "https" and _GOOGLE_HOSTS.fullmatch(target.netloc)
        if target.scheme not in ("http", "https") or not (self._trusted or is_google):
            raise _Unreachable(f"it leads on to {arguments[-1][:100]}, which is not allowed")
        return super().redirect_request(*arguments)


def _fetch(address: str, shown: Path, trusted: bool) -> bytes:
    deadline = time.monotonic() + _TOTAL_SECONDS
    data = bytearray()
    try:
        request = Request(address, headers={"User-Agent": f"pnp/{__version__}"})
        with build_opener(_Redirects(trusted)).open(request, timeout=_WAIT_SECONDS) as response:
            check_size(response.length or 0, MAX_TEXT_BYTES, shown)
            while chunk := response.read1(1 << 16):
                data += chunk
                check_size(len(data), MAX_TEXT_BYTES, shown)
                if time.monotonic() > deadline:
                    raise TimeoutError("it took too long")
            if response.length:
                raise _Unreachable("the download broke off; try again")
    except HTTPError as error:
        error.close()
        fix = f"check the link; {_PUBLISH}" if error.code < 429 else "try again later"
        raise _Unreachable(f"the server answered {error.code} {error.reason}; {fix}") from None
    except (OSError, HTTPException, ValueError) as error:
        reason = getattr(error, "reason", error)
        raise _Unreachable(f"{reason}; check the link and that you are not offline") from None
    if re.match(rb"\s*<(!doctype|html|head)", data[:200], re.I):
        raise _Unreachable(f"it gave a web page, not a card list; {_PUBLISH}")
    return bytes(data)
