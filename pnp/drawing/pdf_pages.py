"""A PDF as a picture: its first page. A user's PDF is read in another process, which is ended if
it takes too long."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from pnp.drawing.picture_files import MAX_SECONDS, too_slow
from pnp.errors import Place, failure
from pnp.time_limit import run_in_process

Answer = TypeVar("Answer")
_MOST_PIXELS = 6000  # along a page's longer side


def measure_pdf(file: Path) -> tuple[int, float, float]:
    """The number of pages, and the first one's width and height in points."""
    return _run(partial(_measure, file), file)


def draw_pdf(file: Path, size: tuple[int, int]) -> bytes:
    """The first page as rows of RGBA pixels, clear where nothing is drawn."""
    return _run(partial(_draw, file, size), file)


def page_pictures(file: Path, pages: range, dpi: int) -> list[tuple[bytes, float, float]]:
    """Each page as a PNG, cut to its trim box if it has one, and its size in points."""
    return _run(partial(_pictures, file, pages, dpi), file)


def _run(work: Callable[[], Answer], file: Path) -> Answer:
    try:
        return run_in_process(work, MAX_SECONDS, too_slow(file, MAX_SECONDS))
    except (ValueError, OSError) as error:
        fault = "needs a password" if "password" in str(error).lower() else "is damaged"
        raise failure(f"this PDF {fault}; export it again, or as PNG", Place(file)) from None


def _open(file: Path) -> Any:
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(file.read_bytes())  # not held open against its designer
        return document, document[0]
    except (pypdfium2.PdfiumError, IndexError) as error:
        raise ValueError(str(error)) from None


def _measure(file: Path) -> tuple[int, float, float]:
    document, page = _open(file)
    width, height = page.get_size()
    if min(width, height) <= 0:
        raise ValueError("no size")
    return len(document), width, height


def _pictures(file: Path, pages: range, dpi: int) -> list[tuple[bytes, float, float]]:
    import pypdfium2

    document, found = _open(file)[0], []
    for number in pages:
        try:
            page = document[number]
            if trim := page.get_trimbox(fallback_ok=False):
                page.set_cropbox(*trim)
                page = document[number]
            width, height = page.get_size()
            stream = io.BytesIO()
            scale = min(dpi / 72, _MOST_PIXELS / max(width, height, 1))
            page.render(scale).to_pil().save(stream, "PNG", compress_level=1)
        except pypdfium2.PdfiumError as error:
            raise ValueError(str(error)) from None
        found.append((stream.getvalue(), width, height))
    return found


def _draw(file: Path, size: tuple[int, int]) -> bytes:
    import pypdfium2
    from pypdfium2 import raw

    _, page = _open(file)
    bitmap = pypdfium2.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGRA)
    raw.FPDFBitmap_FillRect(bitmap, 0, 0, *size, 0)
    raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, *size, 0, raw.FPDF_REVERSE_BYTE_ORDER)
    return bytes(bitmap.buffer)
