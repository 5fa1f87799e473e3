"""Fetching a file from the web, within limits of size and time."""

import re
import time
from collections.abc import Callable
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from pnp import __version__
from pnp.source.formats.decoding import MEGABYTE

_WAIT_SECONDS = 10  # for each answer


class Unreachable(Exception):
    """Why a link gave no file."""


class NotShared(Unreachable):
    """The link is wrong, or its owner has not made the file public."""


class TooLarge(Unreachable):
    """The file is past the limit."""


class _Redirects(HTTPRedirectHandler):
    def __init__(self, may_follow: Callable[[str], object]) -> None:
        self._may_follow = may_follow

    def redirect_request(self, *arguments: Any) -> Request | None:
        target = urlsplit(arguments[-1])
        if target.hostname == "accounts.google.com":
            raise NotShared("it is private")
        if target.scheme not in ("http", "https") or not self._may_follow(arguments[-1]):
            raise Unreachable(f"it leads on to {arguments[-1][:100]}, which is not allowed")
        arguments[1].close()  # or its body would be read, however long
        return super().redirect_request(*arguments)


def download(
    link: str, limit: int, seconds: float, may_follow: Callable[[str], object] = bool
) -> bytes:
    """Raises Unreachable. `may_follow` judges each address that the server passes us on to."""
    deadline = time.monotonic() + seconds
    data = bytearray()
    try:
        address = quote(link, safe="%/:=&?~+!$,;'@()*[]#")
        request = Request(address, headers={"User-Agent": f"pnp/{__version__}"})
        with build_opener(_Redirects(may_follow)).open(request, timeout=_WAIT_SECONDS) as response:
            while len(data) + (response.length or 0) <= limit:
                if not (chunk := response.read1(1 << 16)):
                    break
                data += chunk
                if time.monotonic() > deadline:
                    raise Unreachable(f"it took more than the limit of {seconds:g} seconds")
            else:
                raise TooLarge(f"it is larger than the limit of {limit // MEGABYTE} MB")
            if response.length:
                raise Unreachable("the download broke off; try again")
    except HTTPError as error:
        error.close()
        answer = f"the server answered {error.code} {error.reason}"
        if error.code < 429:
            raise NotShared(f"{answer}; check the link") from None
        raise Unreachable(f"{answer}; try again later") from None
    except (OSError, HTTPException, ValueError) as error:
        reason = getattr(error, "reason", error)
        raise Unreachable(f"{reason}; check the link and that you are not offline") from None
    if re.match(rb"\s*<(!doctype\s+html|html|head)", data[:200], re.I):
        raise NotShared("it gave a web page, not a file")
    return bytes(data)
