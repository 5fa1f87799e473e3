"""Every relative link in the README and the docs leads to a file, and to a heading in it."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub names them: a repeated heading gets a number."""
    found = []
    for opening, heading in zip(tokens(page), tokens(page)[1:], strict=False):
        if opening.type == "heading_open":
            words = "".join(part.content for part in heading.children)
            found.append(re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-"))
    repeats = [found[:index].count(name) for index, name in enumerate(found)]
    return {f"{name}-{n}" if n else name for name, n in zip(found, repeats, strict=True)}


def broken_links(page):
    parts = [part for token in tokens(page) for part in token.children or ()]
    for link in filter(None, (part.attrGet("href") or part.attrGet("src") for part in parts)):
        address = urlsplit(link)
        if address.scheme:
            continue
        target = page.parent / unquote(address.path) if address.path else page
        anchor = unquote(address.fragment)
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_resolves(page):
    assert list(broken_links(page)) == []


def test_a_missing_file_picture_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    good = "[a](#the-pnp-way) [b](page.md#the-pnp-way-1) [c](https://example.com) `[d](code.md)`"
    bad = "[e](gone.md) ![f](gone.png) [g](#other)"
    page.write_text(f"# The `pnp` way?\n# The pnp way\n{good} {bad}", encoding="utf-8")
    assert list(broken_links(page)) == ["gone.md", "gone.png", "#other"]
