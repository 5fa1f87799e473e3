"""The web server. It runs in a thread of its own, and serves no file by its path."""

import errno
import socket
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import BaseRoute

from pnp.errors import failure
from pnp.web.guard import Guard

LOOPBACK = "127.0.0.1"
MAX_CONNECTIONS = 500  # of all kinds; a browser opens about six
MAX_MESSAGE_BYTES = 4096  # from a page, on a WebSocket
UNCHANGING = {"Cache-Control": "private, max-age=86400, immutable"}
_STOPPING_SECONDS = 1
_PAGE_FILES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


def listen(port: int | None, usual_port: int, address: str = LOOPBACK) -> socket.socket:
    """A socket on the given port, else on the usual one, else on any."""
    try:
        listener = socket.create_server((address, usual_port if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0, 0, address)
        cause = "is in use" if error.errno == errno.EADDRINUSE else "cannot be used"
        raise failure(f"port {port} {cause}; choose another, or leave --port out") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def local_origin(listener: socket.socket) -> str:
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}"


@contextmanager
def serving(
    listener: socket.socket, routes: Sequence[BaseRoute], origins: Sequence[str] = ()
) -> Iterator[None]:
    """Answer requests until the block ends. `origins` are the addresses, such as a tunnel's, under
    which the server is known beyond this computer."""
    local = local_origin(listener)
    app = Guard(Starlette(routes=routes), [local, local.replace(LOOPBACK, "localhost"), *origins])
    config = uvicorn.Config(
        app,
        loop="asyncio",
        http="h11",
        ws="websockets-sansio",
        ws_max_size=MAX_MESSAGE_BYTES,
        limit_concurrency=MAX_CONNECTIONS,
        lifespan="off",
        log_config=None,
        log_level="error",  # the terminal is for the build's messages
        proxy_headers=False,
        server_header=False,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join(_STOPPING_SECONDS)


def page_file(folder: Path, name: str) -> Response:
    """One of the HTML, CSS and JavaScript files that lie directly in `folder`."""
    file = next((file for file in folder.iterdir() if file.name == name), None)
    if file is None or file.suffix not in _PAGE_FILES:
        raise HTTPException(404)
    return Response(file.read_bytes(), media_type=_PAGE_FILES[file.suffix])
