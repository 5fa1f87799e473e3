"""Users' files, in whatever encoding they were saved."""

import os
import re
import sys
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from pnp.errors import Place, PnpError, Problem, failure, problem_of
from pnp.source.cells import quoted

MEGABYTE = 1_000_000
MAX_TEXT_BYTES = 20 * MEGABYTE

# What spreadsheet programs and editors save text in.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("cp850", "cp852", "cp866", "koi8-r", "mac-roman", "iso8859-2"),
    *("cp932", "euc-jis-2004", "gb18030", "big5hkscs", "cp949"),
)
_SIGNATURES = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"PK\x03\x04": "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"\x1f\x8b": "a compressed archive",
    b"{\\rtf": "a rich text (RTF) document",
    b"SQLite format": "a database",
    b"version https://git-lfs": "a Git LFS pointer (`git lfs pull` fetches the real file)",
}
_QUOTED_WORDS = 4


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str  # every line ends with \n
    guess: str | None = None  # the code page, if one had to be guessed

    def notes(self, path: Path, option: str = "") -> tuple[Problem, ...]:
        """A guess can be wrong, so it is named with some words that depend on it. `option` is how
        this user can state the encoding."""
        if not self.guess:
            return ()
        is_damaged = "\ufffd" in self.text
        telling = "\ufffd" if is_damaged else r"[^\x00-\x7f]"
        found = re.finditer(rf'\w{{0,12}}{telling}[^\s,;"|]{{0,12}}', self.text)
        words = list(dict.fromkeys(match[0] for match in islice(found, 50)))[:_QUOTED_WORDS]
        message = (
            f"read as {self.guess} text, which gives {quoted(words)}; if letters are wrong, "
            f"save the file as UTF-8{f' or use {option}' if option else ''}"
        )
        return (Problem(message, Place(path), "warning" if is_damaged else "note"),)


def read_text(path: Path, *, limit: int = MAX_TEXT_BYTES) -> str:
    """The file's text, with every line end as \\n."""
    return read_decoded(path, limit=limit).text


def read_decoded(
    path: Path, *, limit: int = MAX_TEXT_BYTES, encoding: str | None = None
) -> Decoded:
    return decode(read_bytes(path, limit), path, encoding)


def read_bytes(path: Path, limit: int) -> bytes:
    with open_file(path) as stream:
        check_size(os.fstat(stream.fileno()).st_size, limit, path)
        return stream.read()


def check_size(size: int, limit: int, path: Path) -> None:
    if size > limit:
        raise failure(
            f"the file is larger than the limit of {limit // MEGABYTE} MB; "
            "check that it is the right file, or split it",
            Place(path),
        )


def open_file(path: Path) -> BinaryIO:
    """Opens a plain file for reading, even while a spreadsheet program holds it."""
    try:
        if not path.is_file():
            what = "this is not a plain file" if path.exists() else "there is no such file"
            raise failure(f"{what}; check its name", Place(path))
        if sys.platform == "win32":
            import _winapi
            import msvcrt

            share_all = 7  # open() does not share the right to delete, which Excel may hold
            handle = _winapi.CreateFile(
                str(path), _winapi.GENERIC_READ, share_all, 0, _winapi.OPEN_EXISTING, 0, 0
            )
            return os.fdopen(msvcrt.open_osfhandle(handle, os.O_RDONLY), "rb")
        return path.open("rb")
    except OSError as error:
        error.filename = str(path)
        raise PnpError(problem_of(error)) from None


def decode(data: bytes, path: Path, encoding: str | None = None) -> Decoded:
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise failure(f"this is {kind}, not text; check that it is the right file", Place(path))
    if encoding:
        text, guess = _decode_as(data, encoding, path), None
    else:
        found = "utf-8" if _is_utf8(data) else _detect(data, path)
        text = data.decode(found, "replace")
        is_sure = found.startswith("utf") and text.count("\ufffd") == data.count("\ufffd".encode())
        guess = None if is_sure else found
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    return Decoded(text.replace("\r\n", "\n").replace("\r", "\n"), guess)


def _is_utf8(data: bytes) -> bool:
    """Spares nearly every command the fifth of a second that loading chardet takes."""
    try:
        return "\0" not in data.decode()[:100]  # zeros pad the letters of UTF-16
    except UnicodeDecodeError:
        return False


def _detect(data: bytes, path: Path) -> str:
    import chardet

    found = chardet.detect(
        data, include_encodings=_ENCODINGS, compat_names=False, max_bytes=MAX_TEXT_BYTES
    )["encoding"]
    if found is None:
        raise failure("this is not a text file, or it is damaged; save it again", Place(path))
    return found


def _decode_as(data: bytes, encoding: str, path: Path) -> str:
    try:
        return data.decode(encoding)
    except LookupError:
        message = f"`{encoding}` is not an encoding; try utf-8, utf-16, cp1252 or cp850"
        raise failure(message, Place(path)) from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        message = f"this is not valid {encoding} text; save the file again as UTF-8"
        raise failure(message, Place(path, line)) from None
