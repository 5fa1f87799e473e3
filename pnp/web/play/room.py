"""One game and the pages that are open on it: who may do what, and who is sent what."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from random import SystemRandom

from pnp.files import digest
from pnp.simtable.observations import SPECTATOR
from pnp.source.seats import SEAT_COLOURS
from pnp.web.play.edition import Edition
from pnp.web.play.free import FreeGame
from pnp.web.play.game import Chance, Data, Game
from pnp.web.play.guest import Guest, encoded
from pnp.web.play.messages import Message, Refusal
from pnp.web.play.pictures import Pictures
from pnp.web.play.records import Records
from pnp.web.play.refereed import RefereedGame
from pnp.web.play.sight import Camera, plain
from pnp.web.play.sitting import HOST, SPECTATORS, Player, Sitting, write_sitting

MAX_NAME = 24
_UNFIT = "The game that was in progress does not fit this version, so it has been put away."

_name_of = lru_cache(maxsize=2)(digest)


class Room:
    """Not safe for threads: a `Steward` makes every call."""

    def __init__(
        self,
        edition: Edition,
        sitting: Sitting,
        shared_origin: str,
        is_shared: bool,
        chance: Chance = SystemRandom().random,  # noqa: B008
    ) -> None:
        self.sitting = sitting
        self.pictures = Pictures(sitting.salt)
        self.records = Records(edition.folder, sitting)
        self.guests: list[Guest] = []
        self.mistakes: Sequence[str] = ()  # why the latest edit could not be built
        self._origin, self._is_shared, self._chance = shared_origin, is_shared, chance
        self._offered: Game | None = None
        self._offer_fits = False
        self._reviewer: RefereedGame | None = None
        self._note = ""
        self._set_up: Data = {}  # as last kept, if the game had not begun
        self._take_up(self.game_of(edition), sitting.game)

    def game_of(self, edition: Edition) -> Game:
        """Any thread may call this. Before the start, its table is set with the host's choices,
        which spares setting it again."""
        if not edition.has_rules:
            return FreeGame(edition, self.pictures, self._chance)
        return RefereedGame(edition, self.pictures, self._chance, self._set_up.get("script", ""))

    def _take_up(self, game: Game, kept: Mapping[str, object]) -> None:
        self.game, self._offered, self._reviewer = game, None, None
        if not kept or not game.fits(kept):
            self._note, self.sitting.is_recording = _UNFIT if kept else "", False
        elif kept != game.kept():
            game.resume(kept)
        if isinstance(game, RefereedGame):
            self.records.continue_with(game)
        game.news()

    def start_afresh(self, reason: str) -> None:
        """After a script has hung. Its table cannot be touched again."""
        self._set_up = {}
        self._take_up(self.game_of(self.game.edition), {})
        self._note = reason

    # Seats

    def link(self, role: str) -> str:
        return f"{self._origin}/{self.sitting.links[role]}/"

    def _player(self, seat: str) -> Player:
        has_bots = self.game.has_bots
        usual: Player = "bot" if has_bots and not self._is_shared else "friend"
        player = self.sitting.players.get(seat, "host" if seat == self.game.seats[0] else usual)
        return "friend" if player == "bot" and not has_bots else player

    def _seats_of(self, guest: Guest) -> list[str]:
        if guest.role == HOST:
            return [seat for seat in self.game.seats if self._player(seat) == "host"]
        is_seated = guest.role in self.game.seats and self._player(guest.role) == "friend"
        return [guest.role] if is_seated else []

    def arrive(self, guest: Guest) -> None:
        self.guests.append(guest)
        is_open = self.game.stage == "set-up" and guest.role in self.game.seats
        if is_open and self._player(guest.role) == "bot":
            self.sitting.players[guest.role] = "friend"

    def leave(self, guest: Guest) -> None:
        self.guests.remove(guest)

    # Wishes

    def handle(self, guest: Guest, message: Message) -> None:
        anyones = {"name": self._name, "look": self._look, "review": self._review}
        hosts = {"seat": self._seat, "option": self._option, "start": self._start}
        hosts |= {"abandon": self._abandon, "update": self._update, "retry": self._retry}
        wish: Callable[[Guest, Message], None] = (anyones | hosts).get(message.do, self._play)
        try:
            if message.do in hosts and guest.role != HOST:
                raise Refusal("Only the host can do that.")
            wish(guest, message)
        except Refusal as refusal:
            guest.tell(str(refusal), is_refusal=True)

    def _name(self, guest: Guest, message: Message) -> None:
        if guest.role != SPECTATORS:
            name = "".join(filter(str.isprintable, message.name))
            self.sitting.names[guest.role] = name.strip()[:MAX_NAME]

    def _look(self, guest: Guest, message: Message) -> None:
        """The first wish for another of one's seats draws the curtain, and the second lifts it."""
        if message.seat not in self._seats_of(guest):
            raise Refusal("That is not your seat.")
        guest.showing = message.seat if guest.curtain == message.seat else SPECTATOR
        guest.curtain = message.seat

    def _before_the_start(self) -> None:
        if self.game.stage != "set-up":
            raise Refusal("The game has begun.")

    def _seat(self, guest: Guest, message: Message) -> None:
        self._before_the_start()
        players: tuple[Player, ...] = ("host", "friend", "bot")
        for player in players:
            if message.text == player and message.seat in self.game.seats:
                self.sitting.players[message.seat] = player

    def _option(self, guest: Guest, message: Message) -> None:
        self._before_the_start()
        for option in self.game.options():
            if str(option["row"]) == message.name:
                self.game.set_option(option["row"], message.number)

    def _start(self, guest: Guest, message: Message) -> None:
        self._before_the_start()
        players = {seat: self._player(seat) for seat in self.game.seats}
        self.game.start([seat for seat, player in players.items() if player == "bot"])
        self.sitting.players |= players
        self._note = ""

    def _abandon(self, guest: Guest, message: Message) -> None:
        self.game.abandon()

    def _retry(self, guest: Guest, message: Message) -> None:
        self._take_up(self.game_of(self.game.edition), self.game.kept())

    def _play(self, guest: Guest, message: Message) -> None:
        own = self._seats_of(guest)
        if self.game.stage == "set-up":
            raise Refusal("The game has not begun.")
        if guest.showing not in own:
            raise Refusal("Only a player can do that.")
        if answer := self.game.act(guest.showing, own, self._camera(guest, own), message):
            guest.send(encoded(answer))

    def _review(self, guest: Guest, message: Message) -> None:
        """Show the record `name` after `number` moves; without a name, the game again."""
        records = self.records.open_to(guest.role == HOST, self.game.stage == "over")
        record = next(
            (each for number, each in records.items() if str(number) == message.name), None
        )
        guest.review = None
        if record is None or not self.game.edition.has_rules:
            return
        own = record.seats if guest.role == HOST else self._seats_of(guest)
        seat = message.seat if message.seat in own else next(iter(self._seats_of(guest)), SPECTATOR)
        seat = seat if seat in record.seats else SPECTATOR
        step = min(max(message.number, 0), record.moves)
        if self._reviewer is None or self._reviewer.fault:
            self._reviewer = RefereedGame(self.game.edition, self.pictures, self._chance)
        if not self._reviewer.review(self.records.text(record), step, len(record.seats)):
            raise Refusal("From here on, that record does not fit this version of the game.")
        place = {"name": message.name, "step": step, "moves": record.moves, "seat": seat}
        guest.review = self._parts(self._reviewer, seat, self._reviewer.camera(seat))
        guest.review["review"] = encoded(place | {"seats": own, "file": record.file})

    # New versions

    def offer(self, game: Game) -> None:
        self.mistakes = ()
        self._offered = None if game.edition.stamp == self.game.edition.stamp else game
        if self._offered and self.game.stage == "set-up":
            self._take_up(self._offered, self.game.kept())
            self._note = "This is the version that you have just saved."
        elif self._offered:
            self._offer_fits = self._offered.fits(self.game.kept())

    def renew_rulebook(self, pdf: bytes | None) -> None:
        """That of the newest version."""
        (self._offered or self.game).edition.rulebook = pdf

    def _update(self, guest: Guest, message: Message) -> None:
        if self._offered is None:
            return
        kept = self.game.kept() if message.text == "go on" else {}
        if kept and not self._offered.fits(kept):
            self._offer_fits = False
            raise Refusal("This game no longer fits the new version.")
        self._take_up(self._offered, kept)

    def keep(self) -> None:
        """Write what a restart needs."""
        self.sitting.game = self.game.kept()
        self._set_up = self.sitting.game if self.game.stage == "set-up" else {}
        if self._offered:
            self._offer_fits = self._offered.fits(self.sitting.game)
        self.records.write()
        write_sitting(self.game.edition.folder, self.sitting)

    # Sending

    def publish(self) -> None:
        """Bring every page up to date."""
        game = self.game
        if self._offered and game.stage == "set-up":
            self._take_up(self._offered, game.kept())
            game = self.game
        if isinstance(game, RefereedGame):
            self.records.follow(game)
        for text, to in game.news():
            for guest in self.guests:
                if to is None or (guest.role == HOST if to == SPECTATOR else guest.showing == to):
                    guest.tell(plain(text), is_refusal=to is not None)
        parts: dict[tuple[str, Camera], dict[str, str]] = {}
        rooms: dict[tuple[str, str, str | None], str] = {}
        for guest in self.guests:
            own = self._seats_of(guest)
            guest.follow(game, own)
            viewer, page = (guest.showing, self._camera(guest, own)), guest.review
            if page is None:
                page = parts[viewer] = parts.get(viewer) or self._parts(game, *viewer)
            key = guest.role, guest.showing, guest.curtain
            rooms[key] = rooms.get(key) or encoded(self._described(guest, own))
            guest.show({"room": rooms[key], **page})
        if isinstance(game, RefereedGame):
            self.records.copy_from(game)

    def _camera(self, guest: Guest, own: Sequence[str]) -> Camera:
        """The table does not turn between the seats of one screen unless they have secrets."""
        seat = guest.curtain or guest.showing if self.game.has_secrets else next(iter(own), "")
        return self.game.camera(seat)

    def _parts(self, game: Game, who: str, camera: Camera) -> dict[str, str]:
        sight, panel = game.sight(who, camera), game.panel(who)
        table = {"items": sight.items, "hand": sight.hand, "facing": camera.facing}
        log = {"lines": panel.pop("log", []), "count": panel.pop("logged", 0)}
        parts = {"table": table, "lines": sight.lines, "panel": panel, "log": log}
        return {name: encoded(part) for name, part in parts.items()} | {"review": "null"}

    def _described(self, guest: Guest, own: Sequence[str]) -> Data:
        game, project, is_host = self.game, self.game.edition.project, guest.role == HOST
        room = {
            "title": project.title,
            "about": project.description,
            "has_rules": game.edition.has_rules,
            "rulebook": game.edition.rulebook and _name_of(game.edition.rulebook),
            "stage": game.stage,
            "role": guest.role,
            "name": self.sitting.names.get(guest.role, ""),
            "own": own,
            "showing": guest.showing,
            "curtain": guest.curtain,
            "seats": [self._seat_described(seat) for seat in game.seats],
            "options": game.options() if game.stage == "set-up" else [],
            "records": self.records.listed(is_host, game.stage == "over"),
            "fault": game.fault and (game.fault if is_host else "The host can try again."),
        }
        if is_host:
            friends = [seat for seat in game.seats if self._player(seat) == "friend"]
            room["links"] = [[role, self.link(role)] for role in (*friends, SPECTATORS)]
            room["offer"] = self._offered and {"fits": self._offer_fits}
            room |= {"is_shared": self._is_shared, "mistakes": self.mistakes, "note": self._note}
        return room

    def _seat_described(self, seat: str) -> Data:
        player = self._player(seat)
        role = HOST if player == "host" else seat
        return {
            "seat": seat,
            "colour": SEAT_COLOURS.get(seat, "#888888"),
            "player": player,
            "name": "" if player == "bot" else self.sitting.names.get(role, ""),
            "is_here": player == "bot" or any(guest.role == role for guest in self.guests),
            "is_awaited": seat in self.game.awaited,
        }
