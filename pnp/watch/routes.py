"""What the preview's page can ask for."""

from collections.abc import Callable

import pypdfium2 as pdfium
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from pnp import outputs
from pnp.errors import PnpError
from pnp.resources import TEMPLATES
from pnp.watch.pictures import page_png, table_png
from pnp.watch.preview import Preview, pdfs_of
from pnp.web.server import UNCHANGING, page_file

USUAL_PORT = 8347
_POLL_SECONDS = 25.0


def preview_routes(preview: Preview) -> list[Route]:
    def state(request: Request) -> Response:
        answer = preview.state_after(request.path_params["version"], _POLL_SECONDS)
        return Response(b'{"version":%d,"state":%b}' % answer, media_type="application/json")

    def card(request: Request) -> Response:
        return _picture(lambda: preview.pictures.png(request.path_params["name"]))

    def page(request: Request) -> Response:
        built, asked = preview.built, request.path_params
        if not built or not (pdf := pdfs_of(built.game).get(asked["document"])):
            raise HTTPException(404)
        return _picture(lambda: page_png(built.folder / pdf, asked["index"]))

    def table(_: Request) -> Response:
        if not (built := preview.built):
            raise HTTPException(404)
        return _picture(lambda: table_png(built.folder, built.folder / outputs.save(built.game)))

    def file(request: Request) -> Response:
        return page_file(TEMPLATES / "preview", request.path_params.get("name", "index.html"))

    return [
        Route("/state/{version:int}", state),
        Route("/card/{name}", card),
        Route("/page/{document}/{index:int}", page),
        Route("/table", table),
        Route("/", file),
        Route("/{name}", file),
    ]


def _picture(draw: Callable[[], bytes | None]) -> Response:
    try:
        if png := draw():
            return Response(png, media_type="image/png", headers=UNCHANGING)
    except (OSError, PnpError, pdfium.PdfiumError):  # mid-save; the page will ask again
        pass
    raise HTTPException(404)
