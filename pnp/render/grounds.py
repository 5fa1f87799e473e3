"""What several cards draw alike before they differ, such as a frame, so that it is drawn once."""

import re
import zlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from pnp.files import digest
from pnp.render.stamp import Stamp

# A `Pen` puts each item between these two lines, and an item's own marks after its inner items.
_BRACKET = re.compile(rb"^[qQ]$", re.MULTILINE)
_END = b"\nQ\n"


def split_off_grounds(stamps: Sequence[Stamp]) -> list[tuple[Stamp | None, Stamp]]:
    """For each stamp, a ground that it shares with another, if any, and what it adds to that."""
    contents = [zlib.decompress(stamp.content) for stamp in stamps]
    shared = [b""] * len(stamps)
    in_order = sorted(range(len(stamps)), key=lambda at: (stamps[at].bounds, contents[at]))
    for one, other in pairwise(in_order):
        if stamps[one].bounds == stamps[other].bounds:
            start = _common_start(contents[one], contents[other])
            for at in (one, other):
                shared[at] = max(shared[at], start, key=len)
    users = Counter(zip((stamp.bounds for stamp in stamps), shared, strict=True))
    return [
        _split(stamp, content, start) if start and users[stamp.bounds, start] > 1 else (None, stamp)
        for stamp, content, start in zip(stamps, contents, shared, strict=True)
    ]


def is_blank(stamp: Stamp) -> bool:
    return not zlib.decompress(stamp.content).translate(None, b"qQ\n")


def _common_start(one: bytes, other: bytes) -> bytes:
    """The whole items that both begin with."""
    length = bisect_left(range(len(one)), True, key=lambda at: not other.startswith(one[: at + 1]))
    end = one.rfind(_END, 0, length)
    return one[: end + len(_END)] if end >= 0 else b""


def open_groups(start: bytes) -> list[bytes]:
    """The moves and clips of each group that is still open, the outermost first. `start` ends
    with a bracket."""
    groups, done = [b""], 0
    for bracket in _BRACKET.finditer(start):
        groups[-1] += start[done : bracket.start()]
        done = bracket.end()
        if bracket[0] == b"q":
            groups.append(b"q")
        else:
            groups.pop()
    return groups


def _split(stamp: Stamp, content: bytes, start: bytes) -> tuple[Stamp, Stamp]:
    """The split may lie inside groups, whose moves and clips then hold on both sides of it."""
    groups = open_groups(start)
    ground, rest = start + b"Q\n" * (len(groups) - 1), b"".join(groups) + content[len(start) - 1 :]
    name = digest(repr(stamp.bounds).encode() + start)
    return (
        replace(stamp, name=f"Ground{name}", content=zlib.compress(ground, 0)),
        replace(stamp, name=f"{stamp.name}on{name}", content=zlib.compress(rest, 0)),
    )
