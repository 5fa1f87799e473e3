"""Whether the rulebook says what the source says."""

from collections.abc import Iterator

import pypdfium2 as pdfium

from pnp import outputs
from pnp.check.built import Built
from pnp.errors import Place, Problem
from pnp.manifest import read_manifest


def check_rulebook(built: Built) -> Iterator[Problem]:
    if not built.project.rulebook:
        return
    from pnp.rulebook.rulebook import make_rulebook

    file = built.folder / outputs.rulebook_pdf(built.project.id)
    try:
        found = _page_texts(file.read_bytes())
    except (FileNotFoundError, pdfium.PdfiumError):
        yield Problem("the rulebook is missing or damaged; run `pnp build` again", Place(file))
        return
    manifest = read_manifest(built.folder)
    project = built.project.crediting(manifest.credits if manifest else ())
    wanted = _page_texts(make_rulebook(project, built.designer.drawing_of).pdf)
    if len(found) != len(wanted):
        fault = f"the rulebook has {len(found)} pages, not {len(wanted)}"
    elif pages := [str(page + 1) for page, text in enumerate(found) if text != wanted[page]]:
        fault = f"page {', '.join(pages)} of the rulebook does not say what the source says"
    else:
        return
    yield Problem(f"{fault}; run `pnp build` again", Place(file))


def _page_texts(pdf: bytes) -> list[str]:
    with pdfium.PdfDocument(pdf) as document:
        return ["".join(page.get_textpage().get_text_range().split()) for page in document]
