"""How the checker reads the Kingdom Realms table, and plays on it."""

from collections.abc import Sequence
from typing import Any

from pnp.gamekit import SEATS, SPECTATOR, Area, Guide, Person, Piece, Table, in_play, require, signs
from pnp.games.kingdom_realms import table as places
from pnp.games.kingdom_realms.reading import PLAYING, REALMS
from pnp.games.kingdom_realms.refusals import refusal
from pnp.games.kingdom_realms.rules import KingdomRealms
from pnp.games.kingdom_realms.scoring import standing
from pnp.games.kingdom_realms.state import State, last_entry

_BUTTONS = {"pay": "Pay with", "hide": "Hide with", "reveal": "Turn up"}


def _id(piece: Piece) -> str:
    return piece.notes.partition("/")[2]


def _cards(table: Table) -> list[Piece]:
    return [piece for piece in in_play(table) if piece.notes.startswith(f"{PLAYING}/")]


def _card(table: Table, card: str | None) -> Piece:
    found = [piece for piece in _cards(table) if _id(piece) == card]
    require(len(found) == 1, f"{card} is on the table {len(found)} times")
    return found[0]


def _read(cards: Sequence[Piece], area: Area, seat: int) -> list[tuple[str, bool]]:
    """An area's cards as `seat` reads them, and whether each is face up."""
    sign = 1 if seat == 1 else -1
    inside = [card for card in cards if area.holds(card.x, card.z)]
    inside.sort(key=lambda card: (round(-sign * card.z, 1), sign * card.x))
    return [(_id(card), not card.face_down) for card in inside]


def _undealt(state: State) -> tuple[str, ...]:
    return state.setup.deck[state.round * state.setup.edition.supply :]


class KingdomRealmsGuide(Guide[State]):
    def __init__(self, rules: KingdomRealms) -> None:
        super().__init__(rules)
        self.edition = rules.edition

    def is_forced(self, state: State) -> bool:
        return state.step in ("toll", "reveal") and len(state.legal) == 1

    def make(self, person: Person, state: State, moves: Sequence[str]) -> None:
        verb, card, lane = [*moves[0].split(), "", ""][:3]
        way = person.chance.choice(("drag", "table", "screen"))
        if verb in ("play", "move", "keep"):
            self._carry(person, state, card, int(lane or 0), way)
        elif verb == "pass" and way == "table" and "hide" not in state.legal:
            person.press([_card(person.table, state.card)], "declining")
        elif verb == "pass":
            person.choose("Decline")
        elif way == "screen" and card:
            person.choose(f"{_BUTTONS[verb]}\n{self.edition.cards[card].name}")
        elif way == "screen":
            person.choose("Trade for" if verb == "swap" else "Hide it alone")
        else:
            entries = state.lanes[state.lane - 1]
            other = last_entry(entries, 3 - entries[-1].side) if verb == "swap" else None
            piece = _card(person.table, other.card if other else card or state.card)
            require(piece.highlight, f"the target of `{moves[0]}` is not lit")
            person.press([piece], f"`{moves[0]}`")

    def _pick(self, person: Person, card: str, way: str) -> None:
        if (
            person.table.ui_text(person.colour)
            .get(f"choice-{person.colour}-1", "")
            .startswith("Lane 1\n")
        ):
            person.choose("Another card")
        if way == "drag":
            person.lift(_card(person.table, card))
            return
        if way == "table":
            person.press([_card(person.table, card)], card)
        else:
            person.choose(self.edition.cards[card].name)
        person.table.settle()

    def _carry(self, person: Person, state: State, card: str, lane: int, way: str) -> None:
        """To a lane, or with no lane to the hand."""
        table = person.table
        self._pick(person, card, way)
        realms = sorted(
            (piece for piece in in_play(table) if piece.notes.startswith(f"{REALMS}/")),
            key=lambda piece: piece.x,
        )
        lit = [number for number, piece in enumerate(realms, 1) if piece.highlight]
        legal = [int(move[-1]) for move in state.legal if move.split()[1:-1] == [card]]
        require(lit == legal, f"picking {card} lights the lanes {lit}, but {legal} are legal")
        area = places.LANE_AREAS[lane - 1] if lane else places.HANDS[person.seat - 1]
        if way == "drag":
            person.drop(*area.somewhere(person.chance))
        elif way == "table":
            plates = signs(table, "Play" if lane else "Keep")
            person.press((each for each in plates if area.holds(each.x, each.z)), f"lane {lane}")
        else:
            person.choose(f"Lane {lane}" if lane else "Keep it in hand")

    def blunder(self, person: Person, state: State) -> None:
        verb = {"take": "play", "move": "move"}.get(state.step)
        tries = [
            (piece, area, move)
            for piece in _cards(person.table)
            if verb and not piece.locked
            for lane, area in enumerate([*places.LANE_AREAS, places.HANDS[person.seat - 1]], 1)
            for move in [f"{verb} {_id(piece)} {lane}" if lane <= 3 else f"keep {_id(piece)}"]
            if move not in state.legal and (verb == "play" or lane not in (state.lane, 4))
        ]
        if tries:
            piece, area, move = person.chance.choice(tries)
            person.lift(piece)
            person.drop(*area.somewhere(person.chance))
            said = [each.text.replace("\u200b", "") for each in person.table.messages[-1:]]
            require(said == [refusal(state, move)], f"`{move}` is refused with {said}")

    def compare(self, table: Table, state: State, people: Sequence[str | None]) -> None:
        pieces, cards = in_play(table), _cards(table)
        expected = [(places.SUPPLY, 1, "the supply", [(card, True) for card in state.supply])]
        for seat in (1, 2):
            hand = [(card, True) for card in state.hands[seat - 1]]
            expected.append((places.HANDS[seat - 1], seat, f"hand {seat}", hand))
            for number, lane in enumerate(state.lanes, 1):
                side = [(entry.card, entry.up) for entry in lane if entry.side == seat]
                area = places.SIDES[number - 1][seat - 1]
                expected.append((area, seat, f"side {seat} of lane {number}", side))
        for area, seat, name, wanted in expected:
            found = _read(cards, area, seat)
            require(found == wanted, f"{name} holds {found}, but the model has {wanted}")
        for area, realm in zip(places.REALM_AREAS, state.setup.realms, strict=True):
            require(_read(pieces, area, 1) == [(realm.id, True)], f"{realm.id} is not in its lane")
        self._compare_piles(pieces, state)
        for card in cards:
            is_movable = _id(card) in state.supply and state.step == "take"
            is_movable |= any(move.startswith(f"move {_id(card)} ") for move in state.legal)
            require(card.locked != is_movable, f"{_id(card)} has the wrong lock")
            require(card.name or not card.interactable, f"{_id(card)} has no tooltip")
        self._compare_scores(table, state)

    def _compare_piles(self, pieces: Sequence[Piece], state: State) -> None:
        keys = sorted(key for piece in pieces for key in piece.contents or [piece.notes])
        for deck, ids in ((PLAYING, self.edition.cards), (REALMS, self.edition.realms)):
            found = [key for key in keys if key.startswith(f"{deck}/")]
            require(found == sorted(f"{deck}/{each}" for each in ids), f"`{deck}` is not complete")
        piles = [each for each in pieces if places.DRAW_PILE.holds(each.x, each.z)]
        found = [key for pile in piles for key in pile.contents or [pile.notes]]
        boxed = [f"{PLAYING}/{card}" for card in self.edition.cards if card in _undealt(state)]
        require(found in (boxed, boxed[::-1]), "the draw pile is wrong, or shows the deal's order")
        require(all(pile.face_down for pile in piles), "the draw pile lies face up")

    def _compare_scores(self, table: Table, state: State) -> None:
        texts = table.ui_text(SPECTATOR)
        is_named = state.step == "over" or f"Round {state.round} of" in texts.get("heading", "")
        require(is_named, "the screen does not show the round")
        for number, lane in enumerate(standing(state).lanes, 1):
            said = texts.get(f"row-{number}-value", "")
            leader = lane.leader and SEATS[lane.leader - 1].colour
            is_right = said.startswith(leader or ("Tied", "No card"))
            if state.setup.realms[number - 1].goal != "last card":
                numbers = {int(word) for word in said.split() if word.lstrip("-").isdecimal()}
                is_right &= numbers == set(lane.scores)
            require(is_right, f"lane {number} says `{said}`, but the model has {lane}")

    def check_open_record(self, written: Any, state: State) -> None:
        undealt = _undealt(state)
        boxed = [card for card in self.edition.cards if card in undealt]
        shown = written["deck"][len(written["deck"]) - len(undealt) :]
        require(shown == boxed, "the notebook's record shows the order of the draw pile")


GUIDE = KingdomRealmsGuide
