"""What the preview's page can look at. Nothing here changes anything."""

from collections.abc import Callable
from urllib.parse import quote

import pypdfium2 as pdfium
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from pnp import outputs
from pnp.errors import PnpError
from pnp.watch.pictures import page_png, table_png
from pnp.watch.preview import Preview, pdfs_of
from pnp.web.server import UNCHANGING

_POLL_SECONDS = 25.0


def preview_routes(current: Callable[[], Preview]) -> list[Route]:
    def state(request: Request) -> Response:
        answer = current().state_after(request.path_params["version"], _POLL_SECONDS)
        return Response(b'{"version":%d,"state":%b}' % answer, media_type="application/json")

    def card(request: Request) -> Response:
        return picture(lambda: current().pictures.png(request.path_params["name"]))

    def page(request: Request) -> Response:
        built, asked = current().built, request.path_params
        path = built and pdfs_of(built.game).get(asked["document"])
        if not built or not path or not (pdf := built.folder / path).is_file():
            raise HTTPException(404)
        if "index" in asked:
            return picture(lambda: page_png(pdf, asked["index"]))
        named = {"Content-Disposition": f"inline; filename*=utf-8''{quote(pdf.name)}"}
        return Response(pdf.read_bytes(), media_type="application/pdf", headers=named)

    def table(_: Request) -> Response:
        if not (built := current().built):
            raise HTTPException(404)
        return picture(lambda: table_png(built.folder, built.folder / outputs.save(built.game)))

    return [
        Route("/state/{version:int}", state),
        Route("/card/{name}", card),
        Route("/page/{document}/{index:int}", page),
        Route("/pdf/{document}", page),
        Route("/table", table),
    ]


def picture(draw: Callable[[], bytes | None]) -> Response:
    try:
        if png := draw():
            return Response(png, media_type="image/png", headers=UNCHANGING)
    except (OSError, PnpError, pdfium.PdfiumError):  # mid-save; the page will ask again
        pass
    raise HTTPException(404)
