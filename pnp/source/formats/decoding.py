"""Users' files, in whatever encoding they were saved."""

import codecs
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from pnp.errors import Place, PnpError, failure, problem_of

MEGABYTE = 1_000_000
MAX_TEXT_BYTES = 20 * MEGABYTE

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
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
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SNIFFED = 4096


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str  # every line ends with \n
    guess: str | None = None  # the encoding, if it had to be guessed


def read_text(path: Path, *, limit: int = MAX_TEXT_BYTES) -> str:
    """The file's text, with every line end as \\n."""
    return decode(read_bytes(path, limit), path).text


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
    encoding = encoding or _wide_encoding(data)
    if encoding:
        text, guess = _decode_as(data, encoding, path), None
    else:
        text, guess = _decode_narrow(data.removeprefix(codecs.BOM_UTF8))
    start = text[:_SNIFFED]
    if len(_CONTROL.findall(start)) > 2 + len(start) // 50:
        raise failure("this is not a text file, or it is damaged; save it again", Place(path))
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    return Decoded(text.replace("\r\n", "\n").replace("\r", "\n"), guess)


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, by its mark or by the zeros that pad ASCII letters."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = (data[start:_SNIFFED:2].count(0) for start in (0, 1))
    if max(even, odd) > max(2, min(len(data), _SNIFFED) // 20, 4 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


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


def _decode_narrow(data: bytes) -> tuple[str, str | None]:
    try:
        return data.decode("utf-8"), None
    except UnicodeDecodeError:
        from pnp.source.formats.code_pages import guess_encoding

    start = data[: 50 * _SNIFFED].decode("utf-8", "replace")
    strays = start.count("\ufffd")
    if len(re.findall("[\xa0-\ufffc]", start)) >= strays > 0 or data.count(b"\xe2\x80") > strays:
        # UTF-8 with some Windows text pasted in.
        text = data.decode("utf-8", "surrogateescape")
        windows = {0xDC00 + b: bytes([b]).decode("cp1252", "replace") for b in range(128, 256)}
        return text.translate(windows), "utf-8 mixed with cp1252"
    encoding = guess_encoding(data)
    return data.decode(encoding, "replace"), encoding
