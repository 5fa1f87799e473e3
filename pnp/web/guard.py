"""What every request passes first: who may ask, and what a page may do with the answer."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",  # a page's address may be its secret
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """Refuses a request that names another host, or that another site's page has made."""

    def __init__(self, app: ASGIApp, origins: Iterable[str]) -> None:
        self._app = app
        self._origins = {origin.lower() for origin in origins}
        self._names = {urlsplit(origin).hostname for origin in self._origins}

    def _admits(self, headers: Headers) -> bool:
        host = headers.get("host", "").lower()
        if host.partition(":")[0] not in self._names:
            return False
        origin = headers.get("origin")
        # A forwarded port has another number than ours, but the same in both headers.
        return origin is None or origin.lower() in (*self._origins, f"http://{host}")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if self._admits(Headers(scope=scope)):
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})  # the browser gets 403
        else:
            await PlainTextResponse("Forbidden", 403)(scope, receive, send_with_headers)
