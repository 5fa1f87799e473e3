"""Hosting a game: building it, serving it and following its source."""

import ipaddress
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock, Timeout

from pnp.build import build
from pnp.errors import Place, Problem, failure
from pnp.parallel import OnProgress, no_progress
from pnp.source.request import Request
from pnp.time_limit import supervised
from pnp.web.play.edition import Edition, open_edition
from pnp.web.play.edits import Edits
from pnp.web.play.room import Room
from pnp.web.play.routes import Routes
from pnp.web.play.sitting import FOLDER, HOST, SPECTATORS, new_links, prepare_folder, read_sitting
from pnp.web.play.steward import Steward
from pnp.web.server import LOOPBACK, listen, local_origin, serving

USUAL_PORT = 8348
EVERY_ADDRESS = "0.0.0.0"
_MOST_MISTAKES = 5


@dataclass(frozen=True)
class Hosted:
    title: str
    url: str  # the host's link
    seats: dict[str, str]  # by colour, a friend's link
    spectators: str


@contextmanager
def hosting(
    request: Request,
    output: Path | None,
    on_problems: Callable[[Sequence[Problem]], None],
    *,
    port: int | None = None,
    lan: bool = False,
    tunnel: str | None = None,
    renews_links: bool = False,
    progress: OnProgress = no_progress,
) -> Iterator[Hosted]:
    """Serve the game until the block ends. A game in progress is resumed, under the same links."""
    origins = [_tunnel_origin(tunnel)] if tunnel else []
    addresses = lan_addresses() if lan else []
    built = build(request, output, progress)
    on_problems(built.problems)
    with ExitStack() as stack:
        stack.enter_context(_alone_in(built.folder))
        sitting = read_sitting(built.folder)
        if renews_links:
            sitting.links = new_links()
        listener = listen(port, sitting.port or USUAL_PORT, EVERY_ADDRESS if lan else LOOPBACK)
        stack.enter_context(listener)
        sitting.port, local = listener.getsockname()[1], local_origin(listener)
        origins += [f"http://{address}:{sitting.port}" for address in addresses]
        edition, shared = open_edition(request, built.folder), next(iter(origins), local)
        room = supervised(lambda: Room(edition, sitting, shared, bool(origins)))

        def on_mistakes(problems: Sequence[Problem]) -> None:
            on_problems(problems)
            errors = [str(each) for each in problems if each.severity == "error"]
            steward.ask(partial(setattr, room, "mistakes", errors[:_MOST_MISTAKES]))

        def on_edition(new: Edition) -> None:
            steward.ask(partial(room.offer, supervised(lambda: room.game_of(new))))

        steward = stack.enter_context(Steward(room, on_problems))
        stack.enter_context(serving(listener, Routes(steward).all(), origins))
        stack.enter_context(
            Edits(
                request,
                output,
                built,
                edition,
                on_edition,
                lambda pdf: steward.ask(partial(room.renew_rulebook, pdf)),
                on_mistakes,
            )
        )
        seats = {seat: room.link(seat) for seat in edition.hand_zones if seat in sitting.links}
        yield Hosted(built.title, f"{local}/{sitting.links[HOST]}/", seats, room.link(SPECTATORS))


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    prepare_folder(folder)
    lock = FileLock(folder / FOLDER / "lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        message = "this game is being played already; stop that one, or give this one its own -o"
        raise failure(message, Place(folder)) from None
    try:
        yield
    finally:
        lock.release()


def _tunnel_origin(tunnel: str) -> str:
    try:
        parts = urlsplit(tunnel.strip() if "//" in tunnel else f"https://{tunnel.strip()}")
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
        raise failure("--tunnel needs the tunnel's address alone, like https://abc.example.com")
    return f"{parts.scheme}://{parts.netloc}"


def lan_addresses() -> list[str]:
    """This computer's addresses, the likeliest to be that of a home network first."""
    import ifaddr

    found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    addresses = [ipaddress.IPv4Address(each) for each in found if isinstance(each, str)]
    usable = [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
    if not usable:
        raise failure("this computer is on no network; join one, or leave --lan out")
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), each[:3] != "10."))
