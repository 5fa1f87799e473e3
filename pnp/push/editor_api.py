"""TTS's External Editor API: JSON over TCP on this computer, one message for each connection."""

import json
import os
import socket
from typing import Any

from pnp.errors import failure

Message = dict[str, Any]

GLOBAL = "-1"  # the Global script's GUID
# The messageID of what we send, and of what TTS sends.
GET_SCRIPTS, SAVE_AND_PLAY, EXECUTE = 0, 1, 3
LOADED, PRINTED, FAILED, RETURNED = 1, 2, 3, 5

MAX_MESSAGE_BYTES = 100_000_000
_LOOPBACK = "127.0.0.1"
_TRANSFER_SECONDS = 10


class Connection:
    """TTS listens on `port`, and answers by connecting to `listen`."""

    def __init__(self, port: int, listen: int) -> None:
        self._port = port
        try:
            self._listener = socket.create_server((_LOOPBACK, listen))
        except OSError as error:
            raise failure(
                f"cannot listen on port {listen}, where Tabletop Simulator answers"
                f" ({os.strerror(error.errno or 0).lower()}); close any other `pnp push`, and any"
                " editor with a Tabletop Simulator plug-in"
            ) from None

    def close(self) -> None:
        self._listener.close()

    def send(self, kind: int, **fields: Any) -> None:
        try:
            with socket.create_connection((_LOOPBACK, self._port), _TRANSFER_SECONDS) as tts:
                tts.sendall(json.dumps({"messageID": kind, **fields}).encode())
        except OSError:
            raise failure(
                f"Tabletop Simulator is not running: nothing answers on port {self._port}."
                " Start it, load the game as its host, and try again"
            ) from None

    def receive(self, seconds: float) -> Message | None:
        """The next message, or None if none comes in time."""
        self._listener.settimeout(seconds)
        try:
            sender, _ = self._listener.accept()
            sender.settimeout(_TRANSFER_SECONDS)
            with sender, sender.makefile("rb") as stream:
                message = json.loads(stream.read(MAX_MESSAGE_BYTES))
        except (OSError, ValueError, RecursionError):  # another program may try the port too
            return None
        return message if isinstance(message, dict) else None
