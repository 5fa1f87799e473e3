"""Hashes of the pieces in a PDF, from its own bytes. Two pieces with one hash are drawn alike.

Only a file that is written as pnp writes them has hashes. In any other, each piece is drawn.
"""

import os
import re
import zlib
from contextlib import suppress
from itertools import pairwise
from typing import BinaryIO, NamedTuple

from xxhash import xxh3_128_digest

_MOST_PAGE_BYTES = 20_000_000
_END = re.compile(rb"startxref\n(\d{1,12})\n%%EOF\n\Z")
_TABLE = re.compile(
    rb"xref\n0 \d+\n0+ 65535 f \n((?:\d{10} 00000 n \n)+)trailer\n<< /Size \d+ /Root (\d+) 0 R"
    rb" /Info \d+ 0 R /ID \[[<>\w]+\] >>\nstartxref"
)
_REFERENCE = re.compile(rb"(\d+) 0 R")
_PAGE = re.compile(
    rb"<< /Type /Page /Parent \d+ 0 R /MediaBox \[0\.0+ 0\.0+ [\d. ]+\] /Contents (\d+) 0 R"
    rb" /Resources << (?:/\w+ <<(?: /\w+ \d+ 0 R)+ >> )* ?>> >>\nendobj\n"
)
_OPAQUE = re.compile(
    rb"<< /Type /XObject /Subtype /Image /Width \d+ /Height \d+ /BitsPerComponent 8"
    rb" /ColorSpace /Device(?:RGB|Gray) /Filter /(?:DCT|Flate)Decode /Length \d+ >>"
)
# Ways to recolour or hide an object that pdfium does not tell of.
_UNTOLD = re.compile(rb"/(?:TR2?|OP|op|OC|Properties)\b")
_TURN_OVER = re.compile(rb"[-\d. ]+ cm")
# A piece that is only moved and clipped; or else a mark that changes or ends the state, or draws.
_STEP = re.compile(
    rb"\bq(?: [-\d. mlhc\n]+W n)?\n[-\d. ]+ cm\n[-\d. ]+ re W n\n/(\w+) Do\nQ\b|\b(?:q|Q|Do)\b"
)


class _OtherForm(Exception):
    """The file is not as pnp writes them."""


class Hashed(NamedTuple):
    """An object of the PDF, such as a form or a picture."""

    hash: bytes  # of all that it is made of
    stream_hash: bytes
    is_opaque: bool  # true only of pictures
    parts: tuple["Hashed", ...]  # the objects that it names

    def part_with(self, stream: bytes) -> "Hashed | None":
        """None unless just one has that stream."""
        wanted = xxh3_128_digest(stream)
        found = {part.hash: part for part in self.parts if part.stream_hash == wanted}
        return found.popitem()[1] if len(found) == 1 else None


class FormHashes:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._spans: dict[int, tuple[int, int]] = {}
        self._pages: list[int] = []
        self._known: dict[int, Hashed] = {}
        with suppress(_OtherForm):
            self._read_table()

    def on_page(self, index: int) -> list[Hashed] | None:
        """Those of the page's forms, in the order of drawing."""
        try:
            return [self._hashed(form) for form in self._forms_on(index)]
        except (_OtherForm, RecursionError):
            return None

    def count_on_page(self, index: int) -> int | None:
        try:
            return len(self._forms_on(index))
        except _OtherForm:
            return None

    def _read_table(self) -> None:
        size = self._file.seek(0, os.SEEK_END)
        table_start = int(_found(_END.search(self._read(max(0, size - 40), size)))[1])
        table = _found(_TABLE.match(self._read(table_start, size)))
        starts = [int(line[:10]) for line in table[1].splitlines()]
        self._spans = dict(enumerate(pairwise([*starts, table_start]), 1))
        root = _found(re.search(rb"/Pages (\d+) 0 R", self._object(int(table[2]))[0]))
        kids = _found(re.search(rb"/Kids \[([^]]*)", self._object(int(root[1]))[0]))
        self._pages = [int(number) for number in _REFERENCE.findall(kids[1])]

    def _read(self, start: int, end: int) -> bytes:
        self._file.seek(start)
        return self._file.read(max(0, end - start))

    def _object(self, number: int) -> tuple[bytes, bytes]:
        """Its entries, and its stream."""
        first, _, rest = self._read(*self._spans.get(number, (0, 0))).partition(b"\n")
        if first != b"%d 0 obj" % number:
            raise _OtherForm
        entries, _, stream = rest.partition(b"\nstream\n")
        return entries, stream.removesuffix(b"\nendstream\nendobj\n")

    def _hashed(self, number: int) -> Hashed:
        if number not in self._known:
            entries, stream = self._object(number)
            if _UNTOLD.search(entries):
                raise _OtherForm
            words = _REFERENCE.split(entries)
            parts = tuple(self._hashed(int(each)) for each in words[1::2])
            words[1::2] = (part.hash for part in parts)
            own = xxh3_128_digest(stream)
            whole = xxh3_128_digest(b"".join([*words, own]))
            self._known[number] = Hashed(whole, own, bool(_OPAQUE.fullmatch(entries)), parts)
        return self._known[number]

    def _forms_on(self, index: int) -> list[int]:
        if index >= len(self._pages):
            raise _OtherForm
        page = _found(_PAGE.fullmatch(self._object(self._pages[index])[0]))
        listed = re.search(rb"/XObject <<(.*?)>>", page[0])
        named = dict(re.findall(rb"/(\w+) (\d+) 0 R", listed[1] if listed else b""))
        inflater = zlib.decompressobj()
        with suppress(zlib.error):
            content = inflater.decompress(self._object(int(page[1]))[1], _MOST_PAGE_BYTES)
        if not inflater.eof:
            raise _OtherForm
        forms, depth, done = [], 0, _found(_TURN_OVER.match(content)).end()
        for step in _STEP.finditer(content):
            if not depth and content[done : step.start()].strip():  # it would affect the next piece
                raise _OtherForm
            done = step.end()
            if step[1] in named and not depth:
                forms.append(int(named[step[1]]))
            elif step[0] == b"q" or (step[0] == b"Q" and depth):
                depth += 1 if step[0] == b"q" else -1
            else:
                raise _OtherForm
        return forms


def _found(match: re.Match[bytes] | None) -> re.Match[bytes]:
    if match is None:
        raise _OtherForm
    return match
