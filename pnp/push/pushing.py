"""One run of `pnp push`: send the Global script and UI, then follow what TTS reports."""

import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pnp.errors import Problem, failure
from pnp.files import digest
from pnp.push import editor_api as api
from pnp.resources import cache_folder
from pnp.table.reading import State

ANSWER_SECONDS = 10.0
LOAD_SECONDS = 120.0
SELF_TEST_SECONDS = 900.0
POLL_SECONDS = 0.5  # short, as Windows holds back Ctrl-C while a socket waits

# MoonSharp's place, as in "chunk_0:(36,4-8): unexpected symbol".
_POSITION = re.compile(r"\w+:\((\d+),[\d,-]+\): ")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Push:
    """`show` gets each line that the script prints, and `complain` each error."""

    def __init__(
        self,
        connection: api.Connection,
        save: State,
        show: Callable[[str], None],
        complain: Callable[[Problem], None],
    ) -> None:
        self._connection, self._save = connection, save
        self._show, self._complain = show, complain
        self.errors = 0

    def send(self, held: api.Message) -> Path | None:
        """Replace what TTS `held`, and give the folder in which a copy of that is kept."""
        self._require_our_game()
        ours = {"script": self._save["LuaScript"], "ui": self._save["XmlUI"]}
        kept = _keep_copy(held, ours)
        state = {"name": "Global", "guid": api.GLOBAL, **ours}
        self._connection.send(api.SAVE_AND_PLAY, scriptStates=[state])
        if self._await(api.LOADED, LOAD_SECONDS) is None:
            raise failure("Tabletop Simulator did not load the game again; look at its window")
        return kept

    def follow(self, seconds: float) -> None:
        self._await(None, seconds)

    def self_test(self) -> tuple[bool, str]:
        """Whether the mod's self-test passes, and its report."""
        deadline = time.monotonic() + SELF_TEST_SECONDS
        self.follow(2 * POLL_SECONDS)  # an error in onLoad comes after the news of the load
        if not self.errors and (refusal := self._evaluate('PNP.start_self_test() or ""')):
            return False, f"The self-test did not start: {refusal}"
        while not self.errors and time.monotonic() < deadline:
            if report := self._evaluate('PNP.self_test_report() or ""'):
                return report.startswith("Self-test passed") and not self.errors, report.strip()
            self.follow(POLL_SECONDS)
        reason = "the script has an error" if self.errors else "it did not finish in time"
        return False, f"Self-test FAILED: {reason}."

    def _require_our_game(self) -> None:
        loaded, ours = self._evaluate('Info.name or ""'), self._save["GameMode"]
        if loaded is not None and loaded != _text(ours):
            raise failure(
                f"Tabletop Simulator has `{loaded}` open, and not `{ours}`, so nothing was sent."
                " Run `pnp install`, load the game from Games > Save & Load, and try again"
            )

    def _evaluate(self, expression: str) -> str | None:
        self._connection.send(api.EXECUTE, guid=api.GLOBAL, script=f"return {expression}")
        answer = self._await(api.RETURNED, ANSWER_SECONDS)
        return None if answer is None else _text(answer.get("returnValue"))

    def _await(self, kind: int | None, seconds: float) -> api.Message | None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            message = self._connection.receive(POLL_SECONDS) or {}
            found = message.get("messageID", "")
            if found == kind:
                return message
            if found in (api.PRINTED, api.FAILED):
                self._relay(message)
            if found == api.FAILED and kind == api.RETURNED:
                break
        return None

    def _relay(self, message: api.Message) -> None:
        text = _text(message.get("error") or message.get("message"))
        # A mod with rules catches its errors, and prints them.
        if message["messageID"] == api.PRINTED and not text.startswith("Script error: "):
            self._show(text)
            return
        guid = _text(message.get("guid", api.GLOBAL))
        where = "Global" if guid == api.GLOBAL else f"object {guid}"
        if position := _POSITION.search(text):
            where, text = f"{where}, line {position[1]}", text[position.end() :]
        self.errors += 1
        self._complain(Problem(f"{where}: {text}"))


def held_script(connection: api.Connection) -> api.Message:
    """The Global script and UI that TTS has now."""
    connection.send(api.GET_SCRIPTS)
    deadline = time.monotonic() + ANSWER_SECONDS
    while time.monotonic() < deadline:
        message = connection.receive(POLL_SECONDS) or {}
        states = message.get("scriptStates")
        if message.get("messageID") == api.LOADED and isinstance(states, list):
            ours = (each for each in states if isinstance(each, dict))
            return next((each for each in ours if each.get("guid") == api.GLOBAL), {})
    raise failure(
        "Tabletop Simulator does not answer; load the game as its host, and try again."
        " If you gave --listen, it must be the port that Tabletop Simulator answers on"
    )


def _keep_copy(held: api.Message, ours: dict[str, str]) -> Path | None:
    """What TTS held may have been edited there, and be nowhere else."""
    script, ui = (str(held.get(key) or "").encode(errors="replace") for key in ("script", "ui"))
    if (script, ui) in ((b"", b""), (ours["script"].encode(), ours["ui"].encode())):
        return None
    folder = cache_folder() / "replaced-scripts" / digest(script + b"\0" + ui)[:12]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "Global.lua").write_bytes(script)
    (folder / "Global.xml").write_bytes(ui)
    return folder


def _text(value: Any) -> str:
    """Words from the game, which must not steer the terminal."""
    return _CONTROLS.sub("", "" if value is None else str(value))
