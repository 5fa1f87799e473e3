"""Whether the rulebook says what the source says."""

import re
from collections.abc import Iterator

import pypdfium2 as pdfium

from pnp import outputs
from pnp.check.built import Built
from pnp.errors import Place, Problem
from pnp.manifest import read_manifest
from pnp.source.cells import quoted
from pnp.source.formats.decoding import read_text

_FRONT_MATTER = re.compile(r"\A\s*---\s.*?\n---", re.S)
_NEVER_PRINTED = re.compile(r"\{#.*?#\}|<!--.*?-->|\{\{.*?\}\}", re.S)
_BLOCK_TAG = re.compile(r"\{%[-+]?\s*(\w+)(.*?)%\}", re.S)
_OPENERS = ("if", "for", "macro", "call", "filter", "with", "block", "raw")
_NOT_PROSE = re.compile(r"[][{}<>|\\&`]|~~~|^\s*$")


def check_rulebook(built: Built) -> Iterator[Problem]:
    if not built.project.rulebook:
        return
    from pnp.layout.engine import LayoutEngine
    from pnp.rulebook.rulebook import make_rulebook

    file = built.folder / outputs.rulebook_pdf(built.project.id)
    try:
        found = _page_texts(file.read_bytes())
    except (FileNotFoundError, pdfium.PdfiumError):
        yield Problem("the rulebook is missing or damaged; run `pnp build` again", Place(file))
        return
    if lost := _lost_words(read_text(built.project.rulebook), "".join(found)):
        message = f"the rulebook lacks the source's words {quoted(lost, 5)}; run `pnp build` again"
        yield Problem(message, Place(file))
    manifest = read_manifest(built.folder)
    project, credits = built.project, manifest.credits if manifest else ()
    wanted = _page_texts(make_rulebook(project, LayoutEngine(project).drawing_of, credits).pdf)
    if len(found) != len(wanted):
        fault = f"the rulebook has {len(found)} pages, not {len(wanted)}"
    elif pages := [str(page + 1) for page, text in enumerate(found) if text != wanted[page]]:
        fault = f"page {', '.join(pages)} of the rulebook does not say what the source says"
    else:
        return
    yield Problem(f"{fault}; run `pnp build` again", Place(file))


def _lost_words(manuscript: str, printed: str) -> list[str]:
    """Of the prose that no condition or markup can change, the words that are not printed."""
    text = _NEVER_PRINTED.sub("{}", _FRONT_MATTER.sub("", manuscript))
    plain, depth, end = [], 0, 0
    for tag in _BLOCK_TAG.finditer(text):
        plain.append("{}" if depth else text[end : tag.start()] + "{}")
        opens = tag[1] in _OPENERS or (tag[1] == "set" and "=" not in tag[2])
        depth, end = depth + opens - tag[1].startswith("end"), tag.end()
    lines = "".join([*plain, text[end:]]).splitlines()
    prose = " ".join(line for line in lines if not _NOT_PROSE.search(line))
    printed = printed.casefold()
    words = dict.fromkeys(re.findall(r"\b[a-z]{4,}\b", prose.casefold()))
    return [word for word in words if word not in printed]


def _page_texts(pdf: bytes) -> list[str]:
    with pdfium.PdfDocument(pdf) as document:
        return ["".join(page.get_textpage().get_text_range().split()) for page in document]
