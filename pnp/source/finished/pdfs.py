"""A PDF with one card on each page."""

from collections import Counter
from pathlib import Path

from pnp.drawing.pdf_pages import measure_pdf, page_pictures
from pnp.errors import Place, Problem, failure
from pnp.source.finished.measuring import FinishedCard, Size, known_size
from pnp.source.formats.decoding import MEGABYTE, check_size
from pnp.source.picture_cache import keep_picture
from pnp.units import MM, PRINT_DPI

MAX_PAGES, MAX_BYTES = 4000, 1000 * MEGABYTE
_PAGES_AT_ONCE = 12
_LARGEST_CARD = 190 * MM  # along its shorter side; A4 and Letter are more


def pdf_cards(file: Path, problems: list[Problem]) -> list[FinishedCard]:
    check_size(file.stat().st_size, MAX_BYTES, file)
    count, width, height = measure_pdf(file)
    if count > MAX_PAGES:
        raise failure(f"this has more than {MAX_PAGES:,} pages; split it", Place(file))
    if min(width, height) > _LARGEST_CARD:
        raise failure(
            f"its pages are {width / MM:.0f} x {height / MM:.0f} mm, so they look like sheets of "
            "cards. pnp needs one card on each page; print this PDF as it is",
            Place(file),
        )
    pages: list[tuple[str, Size]] = []
    for start in range(0, count, _PAGES_AT_ONCE):
        batch = range(start, min(count, start + _PAGES_AT_ONCE))
        for data, across, down in page_pictures(file, batch, PRINT_DPI):
            pages.append((keep_picture(data, ".png"), known_size((across, down)) or (across, down)))
    fronts, backs = pages[::2], pages[1::2]
    if count < 4 or count % 2 or not _are_backs(fronts, backs):
        fronts, backs = pages, [("", size) for _, size in pages]
    else:
        message = "every second page repeats, so those are taken for the backs"
        problems.append(Problem(message, Place(file), "note"))
    copies = Counter((front, back[0]) for front, back in zip(fronts, backs, strict=True))
    return [
        FinishedCard("Cards", f"Card {number}", picture, size, back, times)
        for number, (((picture, size), back), times) in enumerate(copies.items(), 1)
    ]


def _are_backs(odd: list[tuple[str, Size]], even: list[tuple[str, Size]]) -> bool:
    return 2 * len(set(even)) <= len(set(odd)) and set(even).isdisjoint(odd)
