"""What the studio's pages can ask for. All that acts on the computer needs the page's secret."""

import secrets
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, Literal

import click
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from pnp.errors import PnpError, failure, problem_of
from pnp.resources import TEMPLATES, named_games
from pnp.source.request import Request as GameRequest
from pnp.source.settings.printing import PAPERS
from pnp.starter import LAYOUTS
from pnp.starter.starting import start_project
from pnp.studio.desk import Desk
from pnp.studio.dropped import MAX_FILE_BYTES, Dropped, guesses
from pnp.studio.forms import form_of
from pnp.watch.pictures import page_png
from pnp.watch.preview import Preview
from pnp.watch.routes import picture, preview_routes
from pnp.web.server import page_file

USUAL_PORT = 8347
SECRET_HEADER = "X-Studio-Secret"
_PAGES = TEMPLATES / "preview"
_MAX_ORDER_BYTES = 100_000
_MEDIA_TYPES = {".pdf": "application/pdf", ".html": "text/html", ".md": "text/plain"}
# A report is shown, but may not run or fetch anything.
_INERT = "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'"

Endpoint = Callable[[Request], Awaitable[Response]]


class Order(BaseModel):
    """What a page may send. Trust is not among it: that has an order of its own."""

    model_config = ConfigDict(extra="forbid")

    opened: int | None = None  # which game the page shows
    game: str = Field("", pattern=r"^[^\x00]*$")
    name: str = ""
    layout: str = LAYOUTS[0]
    roles: dict[str, str] = {}
    sheet: str = ""
    header_row: int | None = Field(None, ge=0)
    action: str = ""
    values: dict[str, str] = {}
    folder: Literal["source", "output"] = "source"


class Studio:
    def __init__(self, desk: Desk, scratch: Path) -> None:
        self._desk = desk
        self._dropped = Dropped(scratch / "dropped")
        self._secret = secrets.token_urlsafe(24)

    def routes(self) -> list[Route]:
        anywhere = {
            "shelf": lambda _: self._desk.shelf.describe() | {"layouts": LAYOUTS},
            "open": lambda order: self._desk.open(order.game),
            "guess": lambda order: guesses(self._dropped_list(order)),
            "create": self._create,
            "copy": self._copy,
        }
        in_a_game = {
            "game": self._game,
            "jobs": lambda _: {name: job.describe() for name, job in self._desk.jobs.items()},
            "run": self._run,
            "cancel": self._cancel,
            "clear-marks": lambda _: self._desk.current().clear_marks(),
            "trust": lambda _: self._desk.trust(),
            "show-folder": self._show_folder,
        }
        orders = [
            Route(f"/do/{name}", self._order(work, name in in_a_game), methods=["POST"])
            for name, work in (anywhere | in_a_game).items()
        ]
        return [
            *orders,
            Route("/do/drop", self._guarded(self._drop), methods=["POST"]),
            *preview_routes(self._preview),
            Route("/made/{job}/{name}", self._made),
            Route("/made/{job}/{name}/{index:int}", self._made),
            Route("/", self._home),
            Route("/start", lambda _: self._page("start.html")),
            Route("/{name}", lambda request: page_file(_PAGES, request.path_params["name"])),
        ]

    def _preview(self) -> Preview:
        if (preview := self._desk.settled()) is None:
            raise HTTPException(404)
        return preview

    def _home(self, _: Request) -> Response:
        return self._page("index.html") if self._desk.settled() else RedirectResponse("start")

    def _page(self, name: str) -> Response:
        """Another site can neither read this answer nor guess the secret in it."""
        html = (_PAGES / name).read_text(encoding="utf-8")
        html = html.replace("{{ secret }}", self._secret)
        return HTMLResponse(html.replace("{{ opened }}", str(self._desk.opened)))

    def _guarded(self, work: Callable[[Request], Awaitable[object]]) -> Endpoint:
        async def endpoint(request: Request) -> Response:
            given = request.headers.get(SECRET_HEADER, "")
            if not secrets.compare_digest(given.encode(), self._secret.encode()):
                raise HTTPException(403)
            try:
                answer = await work(request)
            except (PnpError, OSError) as error:
                found = error.problems if isinstance(error, PnpError) else [problem_of(error)]
                problems = [{"severity": each.severity, "text": str(each)} for each in found]
                return JSONResponse(self._tidied({"problems": problems}), 422)
            return JSONResponse(self._tidied(answer) if isinstance(answer, dict) else {})

        return endpoint

    def _tidied(self, answer: dict[str, Any]) -> dict[str, Any]:
        for problem in answer.get("problems", ()):
            problem["text"] = self._dropped.without_folder(problem["text"])
        return answer

    def _order(self, work: Callable[[Order], object], is_about_a_game: bool) -> Endpoint:
        async def carry_out(request: Request) -> object:
            _check_length(request, _MAX_ORDER_BYTES)
            try:
                order = Order.model_validate_json(await request.body())
            except ValidationError as error:
                where = " ".join(map(str, error.errors()[0]["loc"])).replace("_", " ")
                raise failure(f"{where or 'the order'}: {error.errors()[0]['msg']}") from None
            if is_about_a_game and (order.opened != self._desk.opened or not self._desk.preview):
                raise HTTPException(409)
            return await run_in_threadpool(work, order)

        return self._guarded(carry_out)

    async def _drop(self, request: Request) -> None:
        _check_length(request, MAX_FILE_BYTES)
        with self._dropped.place_for(request.query_params.get("name", "")).open("wb") as file:
            async for part in request.stream():
                file.write(part)

    def _dropped_list(self, order: Order) -> GameRequest:
        return self._dropped.request(order.roles, order.sheet, order.header_row)

    def _create(self, order: Order) -> None:
        """From the dropped list if `game` names it, and otherwise blank."""
        if order.layout not in LAYOUTS:
            raise failure(f"there is no look called `{order.layout}`")
        self._start(order.name, self._dropped_list(order) if order.game else None, order.layout)

    def _copy(self, order: Order) -> None:
        if order.game not in named_games() and not Path(order.game).is_absolute():
            raise failure(f"there is no game `{order.game}` to copy")
        self._start(order.name, GameRequest(order.game), None)

    def _start(self, name: str, origin: GameRequest | None, layout: str | None) -> None:
        folder = self._desk.shelf.new_folder(name)
        start_project(folder, origin, layout)
        self._desk.open(str(folder))

    def _game(self, _: Order) -> dict[str, Any]:
        preview, folder = self._desk.current(), self._desk.source_folder()
        request, project = preview.request, preview.project
        return {
            "game": request.game,
            "folder": folder and str(folder),
            "isBundled": not folder and request.game in named_games(),
            "isTrusted": request.trust,
            "papers": list(PAPERS),
            "forms": {
                name: form_of(command, project.document.get(name) if project else None)
                for name, command in self._desk.commands.items()
            },
        }

    def _run(self, order: Order) -> None:
        if order.action not in self._desk.commands:
            raise failure(f"the studio has no button `{order.action}`")
        self._desk.run(order.action, order.values)

    def _cancel(self, order: Order) -> None:
        if job := self._desk.jobs.get(order.action):
            job.cancel()

    def _show_folder(self, order: Order) -> None:
        source = self._desk.source_folder() if order.folder == "source" else None
        folder = source or self._desk.output_folder()
        if not folder.is_dir():
            raise failure("nothing has been built yet; try again in a moment")
        if click.launch(str(folder)):
            raise failure(f"this computer would not open the folder; it is {folder}")

    def _made(self, request: Request) -> Response:
        """A file that a command said it wrote, or one page of it."""
        asked = request.path_params
        jobs = (job for job in self._desk.jobs.values() if job.id == asked["job"])
        file = next((f for job in jobs for f in job.files if f.name == asked["name"]), None)
        if file is None or not file.is_file():
            raise HTTPException(404)
        if "index" in asked:
            return picture(lambda: page_png(file, asked["index"]))
        media_type = _MEDIA_TYPES.get(file.suffix, "application/octet-stream")
        headers = {} if file.suffix == ".pdf" else {"Content-Security-Policy": _INERT}
        return Response(file.read_bytes(), media_type=media_type, headers=headers)


def _check_length(request: Request, most: int) -> None:
    length = request.headers.get("content-length", "")
    if not length.isdecimal() or int(length) > most:
        raise failure(f"this is larger than the limit of {most / 1e6:.3g} MB")
