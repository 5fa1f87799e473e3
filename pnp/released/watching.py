"""The preview of pnp 0.1.0: the studio's page for one game, without its commands."""

import socket
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from pnp.build.report import BuildReport
from pnp.errors import Problem
from pnp.render.stamp import Stamp
from pnp.source.request import Request
from pnp.studio.desk import Desk
from pnp.studio.routes import USUAL_PORT, Studio
from pnp.studio.shelf import Shelf
from pnp.watch.marks import Look
from pnp.watch.preview import Preview
from pnp.web.server import LOOPBACK, listen, local_origin, serving

# The program owns the Preview, so the page may not open another game or restart this one.
_ORDERS = ("/do/game", "/do/jobs", "/do/clear-marks", "/do/show-folder")


def init_preview(
    self: Preview,
    request: Request,
    output: Path | None,
    scratch: Path,
    on_problems: Callable[[Sequence[Problem]], None],
    on_built: Callable[[BuildReport], None],
) -> None:
    """`scratch` stays empty, as the pictures are kept in the cache."""
    Preview.__init__(self, request, output, on_problems, on_built)


def init_look(self: Look, stamp: Stamp, before: str | None = None, edit: int = 0) -> None:
    Look.__init__(self, "", stamp, None, 1, (), before, edit)


class PreviewServer:
    """Started and stopped as a server of `socketserver` is."""

    def __init__(self, preview: Preview, port: int | socket.socket) -> None:
        self.preview = preview
        self.socket = socket.create_server((LOOPBACK, port)) if isinstance(port, int) else port
        self.server_address = self.socket.getsockname()
        self.url = f"{local_origin(self.socket)}/"
        self._stop, self._stopped = threading.Event(), threading.Event()

    def serve_forever(self, poll_interval: float = 0.5) -> None:
        self._stopped.clear()
        try:
            with TemporaryDirectory(prefix="pnp-preview-") as scratch:
                desk = Desk(Shelf(Path(scratch)), {}, lambda _: None, lambda _: None)
                desk.preview = self.preview
                routes = [
                    route
                    for route in Studio(desk, Path(scratch)).routes()
                    if route.path in _ORDERS or not route.path.startswith(("/do/", "/start"))
                ]
                with serving(self.socket.dup(), routes):  # which closes the socket that it is given
                    while not self._stop.wait(poll_interval):
                        pass
        finally:
            self._stop.clear()
            self._stopped.set()

    def shutdown(self) -> None:
        """Returns once `serve_forever`, in another thread, has."""
        self._stop.set()
        self._stopped.wait()

    def server_close(self) -> None:
        self.socket.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.server_close()


def open_server(preview: Preview, port: int | None) -> PreviewServer:
    """On the given port, else the usual one, else any."""
    return PreviewServer(preview, listen(port, USUAL_PORT))
