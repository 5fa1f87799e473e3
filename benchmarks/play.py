"""How soon `pnp play` is ready, and how long a move takes to reach the other players.

The pages are WebSocket clients on loopback, so the times leave out the network and the drawing.
"""

import argparse
import asyncio
import json
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

PNP = [sys.executable, "-m", "pnp"]
SPECTATORS = 20
THINKING_SECONDS = 0.05
PARTY = """\
title: Party
players: 10
rules: game.rules
decks:
  numbers:
    combine: {colour: [Red, Green, Blue, Gold, Grey], power: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]}
"""
PARTY_RULES = """\
players 10
zone deck   holds numbers
zone hand   each player, seen by its owner
zone shown  each player, seen by all
display total each player = sum(my shown, power)
shuffle deck
deal 5 from deck to each hand
each player in turn, until my hand is empty:
    choose "play" card from my hand
    move card to my shown
highest sum(my shown, power) wins
"""


class Page:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.state: dict[str, Any] = {}
        self.logged_at = 0.0  # when its log last changed
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, link: str) -> "Page":
        page = cls(await connect(f"ws{link.removeprefix('http')}socket", proxy=None))
        await page.until(lambda state: "table" in state)
        return page

    async def _read(self) -> None:
        async for text in self.socket:
            message = json.loads(text)
            self.state |= message
            if "log" in message:
                self.logged_at = time.perf_counter()

    async def until(self, holds: Any) -> None:
        async with asyncio.timeout(60):
            while not holds(self.state):
                await asyncio.sleep(0.002)

    async def send(self, wish: str, **details: Any) -> None:
        await self.socket.send(json.dumps({"do": wish, **details}))

    @property
    def is_awaited(self) -> bool:
        room = self.state["room"]
        return any(each["is_awaited"] and each["seat"] == room["showing"] for each in room["seats"])


@contextmanager
def served(game: str, output: Path) -> Iterator[dict[str, Any]]:
    shutil.rmtree(output / "play", ignore_errors=True)
    command = [*PNP, "play", game, "-o", str(output), "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield json.loads(server.stdout.readline())
        finally:
            server.terminate()


async def readiness(game: str, output: Path) -> float:
    """From the command to the first position of a game against bots."""
    started = time.perf_counter()
    with served(game, output) as links:
        host = await Page.open(links["url"])
        await host.send("start")
        await host.until(lambda state: state["room"]["stage"] == "playing")
        seconds = time.perf_counter() - started
        await host.socket.close()
    return seconds


async def delays(game: str, output: Path, spectators: int, moves: int) -> list[float]:
    """For each move that is logged, the time until the last page has it."""
    chance, found = Random(1), []
    with served(game, output) as links:
        host = await Page.open(links["url"])
        seats = [each["seat"] for each in host.state["room"]["seats"]]
        players = [host, *[await Page.open(links["seats"][seat]) for seat in seats[1:]]]
        pages = [*players, *[await Page.open(links["spectators"]) for _ in range(spectators)]]
        await asyncio.sleep(4)  # the process that will build edits starts up
        while len(found) < moves:
            if host.state["room"]["stage"] != "playing":
                await host.send("abandon")
                await host.send("start")
                await host.until(lambda state: state["room"]["stage"] == "playing")
            await asyncio.sleep(THINKING_SECONDS)
            mover = next((page for page in players if page.is_awaited), None)
            if mover is None or not (choices := mover.state["panel"]["turn"]["choices"]):
                continue
            main = [number for number, choice in enumerate(choices) if choice.get("main")]
            number = chance.choice(main or range(len(choices)))
            mover.state.pop("refusal", None)
            before, sent = dict(mover.state), time.perf_counter()
            await mover.send("choose", number=number, text=choices[number]["label"])
            await mover.until(before.__ne__)
            if mover.state["log"]["count"] > before["log"]["count"]:
                for page in pages:
                    await page.until(lambda _, page=page, sent=sent: page.logged_at > sent)
                found.append(max(page.logged_at for page in pages) - sent)
        for page in pages:
            await page.socket.close()
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=100)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        party = Path(scratch, "party")
        party.mkdir()
        (party / "pnp.yaml").write_text(PARTY, encoding="utf-8")
        (party / "game.rules").write_text(PARTY_RULES, encoding="utf-8")
        for name, game, spectators in (
            ("Kingdom Realms", "kingdom-realms", 0),
            ("Gang Fight", "gang-fight", 0),
            (f"ten seats, {SPECTATORS} spectators", str(party), SPECTATORS),
        ):
            output = Path(scratch, f"{Path(game).name}-output")
            subprocess.run([*PNP, "build", game, "-o", output], check=True, capture_output=True)
            ready = [asyncio.run(readiness(game, output)) for _ in range(options.repeats)]
            times = sorted(
                1000 * each for each in asyncio.run(delays(game, output, spectators, options.moves))
            )
            nearly_all = times[len(times) * 95 // 100]
            print(
                f"{name:<28}ready in {statistics.median(ready):.2f} s; a move arrives in "
                f"{statistics.median(times):.0f} ms (95% within {nearly_all:.0f}, "
                f"slowest {times[-1]:.0f})",
                flush=True,
            )


if __name__ == "__main__":
    main()
