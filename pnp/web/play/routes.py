"""What a page can ask for. Every address begins with the secret of one link."""

import asyncio
import io
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from importlib.resources import files

from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from pnp.resources import TEMPLATES
from pnp.web.play.guest import Guest
from pnp.web.play.messages import Message, Refusal
from pnp.web.play.pictures import page_count, page_webp
from pnp.web.play.sitting import HOST, SPECTATORS
from pnp.web.play.steward import Steward
from pnp.web.server import UNCHANGING, page_file

PAGES_PER_SEAT, SPECTATING_PAGES = 8, 50
MESSAGES_PER_SECOND, MESSAGES_AT_ONCE = 30, 300
_UNSENT = 200  # messages that a page may lag behind before it must connect again
_BROKE_A_RULE, _TRY_LATER = 1008, 1013  # WebSocket's reasons for closing
_FONTS = {
    "text": ("fontpkg_fira_sans", "FiraSans-Regular.ttf"),
    "bold": ("fontpkg_fira_sans", "FiraSans-SemiBold.ttf"),
    "titles": ("fontpkg_cinzel", "Cinzel[wght].ttf"),
}
_NO_SUCH_LINK = "There is no game at this address. Ask the host for your link."


class Routes:
    def __init__(self, steward: Steward) -> None:
        self._steward, self._room = steward, steward.room
        self._open: Counter[str] = Counter()

    def all(self) -> list[BaseRoute]:
        return [
            WebSocketRoute("/{secret}/socket", self._socket),
            Route("/{secret}/picture/{size}/{name}", self._picture),
            Route("/{secret}/font/{name}", self._font),
            Route("/{secret}/rulebook.pdf", self._rulebook),
            Route("/{secret}/rulebook/pages", self._page_count),
            Route("/{secret}/rulebook/{index:int}", self._page),
            Route("/{secret}/code/{role}", self._code),
            Route("/{secret}/record/{number:int}", self._record),
            Route("/{secret}/", self._file),
            Route("/{secret}/{name}", self._file),
            Route("/{secret}", self._without_slash),
            WebSocketRoute("/{anything:path}", WebSocket.close),
        ]

    def _role(self, request: Request, only: str | None = None) -> str:
        role = self._room.sitting.role_of(request.path_params["secret"])
        if role is None or only not in (None, role):
            raise HTTPException(404, _NO_SUCH_LINK)
        return role

    async def _without_slash(self, request: Request) -> Response:
        secret = self._room.sitting.links[self._role(request)]
        return Response(status_code=307, headers={"Location": f"/{secret}/"})

    def _file(self, request: Request) -> Response:
        self._role(request)
        name = request.path_params.get("name", "index.html")
        return page_file(TEMPLATES / ("preview" if name == "dom.js" else "play"), name)

    def _picture(self, request: Request) -> Response:
        self._role(request)
        asked = request.path_params
        if picture := self._room.pictures.webp(asked["name"], asked["size"]):
            return Response(picture, media_type="image/webp", headers=UNCHANGING)
        raise HTTPException(404)

    def _font(self, request: Request) -> Response:
        self._role(request)
        if (font := _FONTS.get(request.path_params["name"])) is None:
            raise HTTPException(404)
        data = (files(font[0]) / "files" / font[1]).read_bytes()
        return Response(data, media_type="font/ttf", headers=UNCHANGING)

    def _pdf(self, request: Request) -> bytes:
        self._role(request)
        if pdf := self._room.game.edition.rulebook:
            return pdf
        raise HTTPException(404)

    def _rulebook(self, request: Request) -> Response:
        return Response(self._pdf(request), media_type="application/pdf")

    def _page_count(self, request: Request) -> Response:
        return JSONResponse(page_count(self._pdf(request)))

    def _page(self, request: Request) -> Response:
        pdf, index = self._pdf(request), request.path_params["index"]
        if index >= page_count(pdf):
            raise HTTPException(404)
        return Response(page_webp(pdf, index), media_type="image/webp", headers=UNCHANGING)

    def _code(self, request: Request) -> Response:
        """A link as a QR code."""
        import segno

        self._role(request, only=HOST)
        if (role := request.path_params["role"]) not in self._room.sitting.links:
            raise HTTPException(404)
        stream = io.BytesIO()
        code = segno.make(self._room.link(role), micro=False)
        code.save(stream, "svg", border=3, light="white", omitsize=True)
        return Response(stream.getvalue(), media_type="image/svg+xml")

    def _record(self, request: Request) -> Response:
        self._role(request, only=HOST)
        records = self._room.records
        with suppress(KeyError, Refusal):
            listed = records.open_to(True, self._room.game.stage == "over")
            text = records.text(listed[request.path_params["number"]])
            return Response(text, media_type="application/json")
        raise HTTPException(404)

    async def _socket(self, socket: WebSocket) -> None:
        role = self._room.sitting.role_of(socket.path_params["secret"])
        if role is None:
            await socket.close()  # the browser gets 403
            return
        self._open[role] += 1
        try:
            with suppress(WebSocketDisconnect):
                await socket.accept()
                if self._open[role] > (SPECTATING_PAGES if role == SPECTATORS else PAGES_PER_SEAT):
                    await socket.close(_TRY_LATER, "This link is open in too many windows.")
                else:
                    await self._serve(socket, role)
        finally:
            self._open[role] -= 1

    async def _serve(self, socket: WebSocket, role: str) -> None:
        loop, room, ask = asyncio.get_running_loop(), self._room, self._steward.ask
        unsent: asyncio.Queue[str] = asyncio.Queue()

        def post(text: str) -> None:
            unsent.put_nowait(text)
            if unsent.qsize() > _UNSENT:
                sending.cancel()

        def send(text: str) -> None:
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(post, text)

        async def keep_sending() -> None:
            with suppress(WebSocketDisconnect, RuntimeError):
                while True:
                    await socket.send_text(await unsent.get())

        guest = Guest(role, send)
        sending = asyncio.create_task(keep_sending())
        reading = asyncio.create_task(self._keep_reading(socket, guest))
        ask(partial(room.arrive, guest))
        try:
            await asyncio.wait([sending, reading], return_when=asyncio.FIRST_COMPLETED)
        finally:
            sending.cancel()
            reading.cancel()
            ask(partial(room.leave, guest))

    async def _keep_reading(self, socket: WebSocket, guest: Guest) -> None:
        allowance, last = float(MESSAGES_AT_ONCE), time.monotonic()
        while (received := await socket.receive())["type"] == "websocket.receive":
            now = time.monotonic()
            allowance = min(MESSAGES_AT_ONCE, allowance + (now - last) * MESSAGES_PER_SECOND) - 1
            last = now
            if allowance < 0:
                return await socket.close(_BROKE_A_RULE, "This page sent too many messages.")
            try:
                message = Message.model_validate_json(received.get("text") or "")
            except ValidationError:
                return await socket.close(_BROKE_A_RULE, "This page sent a faulty message.")
            # One at a time, so that no page can crowd out the others.
            await asyncio.wrap_future(self._steward.ask(partial(self._room.handle, guest, message)))
        return None
