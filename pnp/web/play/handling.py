"""What a person does with one piece on a table without rules."""

import math
from collections import Counter
from collections.abc import Callable

from pnp.lua.bundling import lua_literal
from pnp.simtable.geometry import on_view
from pnp.simtable.knowledge import is_masked
from pnp.simtable.observations import Piece
from pnp.web.play.game import Data, Game
from pnp.web.play.messages import Message, Refusal
from pnp.web.play.sight import Camera, plain

_MOST_DEALT = 100
_GAP = 0.4
_HOLDERS = ("Deck", "Bag", "Infinite")


def _counted(count: int) -> str:
    return "a card" if count == 1 else f"{count} cards"


class Handling:
    """Each wish gives the words for the log, which everyone reads. So none names a hidden face."""

    def __init__(
        self, game: Game, who: str, camera: Camera, piece: Piece, button: int, message: Message
    ) -> None:
        self._game, self._table, self._who, self._camera = game, game.table, who, camera
        self._piece, self._button, self._message = piece, button, message

    def perform(self) -> str | None:
        wishes: dict[str, Callable[[], str | None]] = {
            "press": self._press,
            "drop": self._drop,
            "give": self._give,
            "flip": self._flip,
            "turn": self._turn,
            "shuffle": self._shuffle,
            "draw": self._draw,
            "deal": self._deal,
            "search": self._search,
            "take": self._take,
            "count": self._count,
        }
        self._require(self._message.do in wishes and not is_masked(self._piece, self._who))
        return wishes[self._message.do]()

    def _require(self, is_possible: object) -> None:
        if not is_possible:
            raise Refusal("That cannot be done with this piece.")

    def _name(self, piece: Piece | None = None) -> str:
        piece = piece or self._piece
        if piece.type in _HOLDERS:
            return plain(piece.name) or ("a pile" if piece.type == "Deck" else "a bag")
        if piece.hand or piece.hidden_from or (piece.face_down and piece.type != "Dice"):
            return "a card" if piece.type == "Card" else "a piece"
        look = self._game.looks.of_card(piece.notes)
        return (look and look.name) or plain(piece.name) or f"a {piece.type.lower()}"

    def _lift(self) -> str:
        """Pick up the piece, or the top one of a pile or bag. Gives its GUID."""
        piece, table = self._piece, self._table
        if piece.type in _HOLDERS and not self._message.whole:
            guid = table.draw(self._who, piece.guid)
            if not guid:
                raise Refusal("It is empty.")
            table.advance(2)
            return guid
        self._require(table.pick_up(self._who, piece.guid))
        return piece.guid

    def _put_down(self, guid: str, x: float, z: float) -> Piece | None:
        right, far = self._table.half_size
        self._table.drop(self._who, max(-right, min(right, x)), max(-far, min(far, z)))
        return self._table.piece(guid)

    def _press(self) -> None:
        self._table.press(self._who, self._piece.guid, self._button)

    def _drop(self) -> str | None:
        piece, table, message = self._piece, self._table, self._message
        x, z = self._camera.to_table(message.x, message.y)
        # A card from a hand goes unseen into a bag, or onto a pile that lies face down.
        is_down = message.down or any(
            (other.type == "Bag" or (other.type == "Deck" and other.face_down))
            and math.hypot(other.x - x, other.z - z) < max(other.width, other.depth) / 2
            for other in on_view(table)
        )
        guid = self._lift()
        if piece.hand and piece.face_down != is_down:
            table.flip(self._who, guid)
            table.advance(2)
        placed = self._put_down(guid, x, z)
        if piece.hand and placed:
            return f"plays {self._name(placed)}{' face down' * is_down}"
        taken = "a card" if piece.type == "Deck" else "a piece"
        return f"takes {taken} from {self._name()}" if guid != piece.guid else None

    def _give(self) -> str | None:
        """To a hand. In one's own, `x` is the place among the cards there."""
        seat, piece = self._message.seat or self._who, self._piece
        zone = self._game.edition.hand_zones.get(seat)
        self._require(seat in self._game.seats and piece.type in ("Card", "Deck"))
        if zone is None or self._message.whole:
            raise Refusal("Only single cards go into a hand.")
        camera = self._game.camera(seat)
        middle, edge = camera.to_page(zone["posX"], zone["posZ"])
        reach = zone["scaleX"] * 0.49
        is_sorting = piece.hand == seat == self._who
        across = min(max(self._message.x - middle, -reach), reach) if is_sorting else reach
        self._lift()
        self._table.drop(self._who, *camera.to_table(middle + across, edge))
        if seat != self._who:
            return f"gives {'a card' if piece.type == 'Deck' else self._name()} to {seat}"
        if piece.type == "Deck":
            return f"draws a card from {self._name()}"
        return None if is_sorting else f"takes {self._name()}"

    def _flip(self) -> str:
        self._require(not self._piece.hand and self._table.flip(self._who, self._piece.guid))
        self._table.advance(2)
        flipped = self._table.piece(self._piece.guid) if self._piece.face_down else None
        return f"turns {self._name(flipped)} over"

    def _turn(self) -> None:
        self._require(self._table.rotate(self._who, self._piece.guid, self._message.number))

    def _shuffle(self) -> str:
        piece = self._piece
        self._require(piece.type in (*_HOLDERS, "Dice"))
        self._require(self._table.shuffle(self._who, piece.guid))
        if piece.type != "Dice":
            return f"shuffles {self._name()}"
        self._table.advance(2)
        return f"rolls {plain(str((self._table.piece(piece.guid) or piece).value))}"

    def _count(self) -> str:
        self._require(self._table.count(self._who, self._piece.guid, self._message.number))
        counter = self._table.piece(self._piece.guid) or self._piece
        return f"sets {self._name()} to {counter.value}"

    def _wanted(self, players: int) -> int:
        self._require(self._piece.type == "Deck" and self._game.edition.hand_zones)
        count = min(self._message.number, _MOST_DEALT, len(self._piece.contents) // players)
        if count < 1:
            raise Refusal("There are too few cards.")
        return count

    def _draw(self) -> str:
        count = self._wanted(1)
        self._require(self._table.type_number(self._who, self._piece.guid, count))
        return f"draws {_counted(count)} from {self._name()}"

    def _deal(self) -> str:
        count = self._wanted(len(self._game.seats))
        self._table.evaluate(f"getObjectFromGUID({lua_literal(self._piece.guid)}).deal({count})")
        return f"deals {_counted(count)} to everyone from {self._name()}"

    def _search(self) -> str:
        self._require(self._piece.type in _HOLDERS and self._piece.interactable)
        self._table.search(self._who, self._piece.guid)
        return f"looks through {self._name()}"

    def _sorted_contents(self) -> list[tuple[str, str, int]]:
        """The name, notes and count of each different piece inside. Their order stays unknown."""
        names = dict(zip(self._piece.contents, self._piece.content_names, strict=True))
        counts = Counter(self._piece.contents)
        looks = {notes: self._game.looks.of_card(notes) for notes in counts}
        return sorted(
            (look.name if look else plain(names[notes]), notes, counts[notes])
            for notes, look in looks.items()
        )

    def contents(self) -> list[Data]:
        found = []
        for name, notes, count in self._sorted_contents():
            look = self._game.looks.of_card(notes)
            picture = {"picture": look.face, "shape": look.shape} if look else {}
            found.append({"name": name, "key": notes, "count": count, **picture})
        return found

    def _take(self) -> str:
        """One piece that a search has found: a card goes to the hand, anything else beside."""
        piece, key = self._piece, self._message.name
        self._require(key in piece.contents)
        zone = self._game.edition.hand_zones.get(self._who)
        look = self._game.looks.of_card(key)
        x, y, z = piece.x + piece.width + _GAP, piece.y + 2, piece.z
        if zone and (piece.type == "Deck" or (look and look.deck and look.deck.kind == "cards")):
            x, y, z = zone["posX"], zone["posY"], zone["posZ"]
        index = piece.contents.index(key)  # from the top, which a face-down deck lists first
        if piece.type != "Deck" or not piece.face_down:
            index = len(piece.contents) - 1 - index
        taking = lua_literal({"index": index, "position": [x, y, z], "smooth": False})
        self._table.evaluate(f"getObjectFromGUID({lua_literal(piece.guid)}).takeObject({taking})")
        return f"takes a piece out of {self._name()}"
