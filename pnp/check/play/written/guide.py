"""How the checker reads the table of any game in the rules language, and looks for leaks."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pnp.check.play.guide import Guide, Person, as_read, in_play, require, signs
from pnp.check.play.written import moving
from pnp.check.play.written.reading import Zones
from pnp.simtable.knowledge import is_masked
from pnp.simtable.observations import SPECTATOR, Piece
from pnp.simtable.table import Table
from pnp.table.planning import plan_table

if TYPE_CHECKING:
    from pnp.rules.language.model import WrittenRules


class WrittenGuide(Guide[Any]):
    """Its referee keeps `drafts` and `is_free` up to date."""

    rules: "WrittenRules"

    def __init__(self, rules: "WrittenRules") -> None:
        super().__init__(rules)
        self.outline, self.plan = rules.outline, plan_table(rules.project, rules)
        used = rules.components()
        decks = [deck for deck in rules.project.decks if deck.id in used]
        self._names = {card.key: card.name for deck in decks for card in deck.cards}
        self._is_card = {card.key for deck in decks if deck.kind == "cards" for card in deck.cards}
        self._words = rules.lua_data()["words"]
        self._views: dict[int, tuple[Any, Any, Any]] = {}
        self.drafts: Mapping[int, Sequence[str]] = {}  # by seat, in a step made at once
        self.is_free = False
        self.seat([seat.colour for seat in self.plan.seats])

    def seat(self, colours: Sequence[str]) -> None:
        chairs = [seat.colour for seat in self.plan.seats]
        self.colours = colours
        self.zones = Zones(self.outline, self.plan, [chairs.index(each) + 1 for each in colours])

    def is_forced(self, state: Any) -> bool:
        return False

    def reveals(self, before: Any, after: Any) -> bool:
        return self.rules.reveals(before, after)

    def own_state(self, state: Any, seat: int) -> Any:
        if not self.rules.together(state):
            return state
        state = self.rules.alone(state, seat)
        for move in self.drafts.get(seat, ()):
            state = self.rules.apply(state, move)
        return state

    def _view(self, state: Any, seat: int) -> Any:
        kept, draft = self._views.get(seat), tuple(self.drafts.get(seat, ()))
        if not kept or kept[0] is not state or kept[1] != draft:
            own = self.own_state(state, seat) if seat else state
            kept = self._views[seat] = state, draft, self.rules.view(own, seat)
        return kept[2]

    # Playing

    def _options(self, state: Any, seat: int) -> list[Any]:
        return list((self.rules.choice(self.own_state(state, seat)) or {}).get("options", ()))

    def make(self, person: Person, state: Any, moves: Sequence[str]) -> None:
        legal = [each for each in self._options(state, person.seat) if "reason" not in each]
        option = next(each for each in legal if each["move"] == moves[0])
        first = _subject(option)
        rivals = [each for each in legal if each["move"] != moves[0] and _names(each, first)]
        moving.start_afresh(person)
        is_plain = not (self.rules.choice(self.own_state(state, person.seat)) or {}).get("by_hand")
        if (
            person.chance.random() < 0.6
            and is_plain
            and self._is_unmistakable(person, state, legal, first)
        ) and moving.on_table(person, self.zones, option, rivals):
            return
        word = self._words.get(option["verb"], option["verb"])
        moving.by_screen(person, option, word[:1].upper() + word[1:], self.colours)

    def _is_unmistakable(
        self, person: Person, state: Any, options: Sequence[Any], part: Any
    ) -> bool:
        """Whether the table lets us tell the card from the others that the person may move."""
        cards = [each for option in options for each in option["parts"] if each["kind"] == "card"]
        ids = {each["id"] for each in cards if part and each["card"] == part["card"]}
        is_own = part and self.zones.described.get(part["zone"], (None, 0))[1] == person.seat
        return len(ids) == 1 and bool(is_own or not self.rules.together(state))

    def blunder(self, person: Person, state: Any) -> None:
        """A card that has no legal move is dragged out of its zone."""
        options = self._options(state, person.seat)
        legal = [each for each in options if "reason" not in each]
        open_cards = {p["card"] for each in legal for p in each["parts"] if p["kind"] == "card"}
        wrong = [
            each
            for each in options
            if (part := _subject(each)) and part["card"] not in open_cards
            if self._is_unmistakable(person, state, options, part)
        ]
        part = _subject(person.chance.choice(wrong)) if wrong else None
        piece = part and moving.loose_piece(person, self.zones, part)
        if not part or not piece or (self.rules.choice(state) or {}).get("by_hand"):
            return
        require(not moving.button_below(person, piece), f"the illegal {piece.notes} has a button")
        require(not _is_lit(piece), f"the illegal {piece.notes} is lit")
        said = len(person.table.messages)
        person.lift(piece)
        person.drop(*moving.elsewhere(person, self.zones, part["zone"]))
        told = [
            as_read(each.text) for each in person.table.messages[said:] if each.to == person.colour
        ]
        reasons = {
            moving.with_names(each["reason"], self.colours)
            for each in options
            if _names(each, part)
        }
        require(reasons & set(told), f"{piece.notes} is refused without the rules' reason")

    # Looking

    def compare(self, table: Table, state: Any, people: Sequence[str | None]) -> None:
        pieces = [each for each in in_play(table) if " tray " not in each.memo]
        by_zone = self.zones.sorted(pieces)
        for seat, who in enumerate((SPECTATOR, *people)):
            if who and (not seat or people.count(who) == 1):
                self._compare_cards(by_zone, state, seat, who)
        self._compare_numbers(table, self._view(state, 0))

    def _compare_cards(
        self, by_zone: Mapping[str | None, Sequence[Piece]], state: Any, seat: int, who: str
    ) -> None:
        view, is_at_once = self._view(state, seat), bool(self.rules.together(state))
        for key in self.zones.areas:
            entries, sight = view["zones"][key], self.zones.described[key][0]["sight"]
            sees = self.zones.sees(key, seat, self.outline["teams"])
            if seat and (not sees or sight == "all" or (is_at_once and sight == "team")):
                continue
            wanted = Counter(each["card"] for each in entries if sees or each.get("shown"))
            here = [each for each in by_zone.get(key, ()) if not is_masked(each, who)]
            here = [each for each in here if each.notes in self._names or each.contents]
            faces = [each for each in here if each.interactable or not each.face_down]
            found = Counter(face for each in faces for face in each.contents or [each.notes])
            # Only a pile of open cards can be looked through; other stacks show their top.
            is_open = sight == "all" and not any(each.get("face_down") for each in entries)
            if is_open and set(wanted) <= self._is_card:
                is_right = found == wanted
            else:
                is_right = found <= wanted and bool(found or not wanted or not sees)
            require(is_right, f"{who} sees {_listed(found)} in `{key}`, not {_listed(wanted)}")

    def _compare_numbers(self, table: Table, view: Any) -> None:
        plates = [each for each in signs(table) if SPECTATOR not in each.invisible_to]
        for value in self.outline["values"]:
            if (
                not value["listed"]
                or value["kind"] != "number"
                or value["each"] not in ("", "player")
            ):
                continue
            numbers = view["values"][value["name"]]
            for player, number in enumerate(numbers, 1) if value["each"] else [(0, numbers)]:
                sign = "player-sign" if player else "table-sign"
                area = self.zones.named(value["name"], player) or self.zones.named(sign, player)
                if "die" in value:
                    shown = [each.value for each in in_play(table) if each.type == "Dice"]
                    is_drawn = list(value["die"]) == list(range(1, len(value["die"]) + 1)) and shown
                    require(not is_drawn or max(number, 1) in shown, f"no die shows {number}")
                elif area:
                    lines = [
                        line.casefold()
                        for plate in plates
                        if area.holds(plate.x, plate.z)
                        for line in as_read(plate.buttons[0].label).splitlines()
                    ]
                    wanted = f"{value['label']}: {number}"
                    require(
                        wanted.casefold() in lines, f"no sign of seat {player} reads `{wanted}`"
                    )

    def check_secrets(self, table: Table, state: Any, who: str, seats: Sequence[int]) -> None:
        views = [self._view(state, seat) for seat in (0, *seats)]
        known = {e["card"] for v in views for es in v["zones"].values() for e in es if "card" in e}
        known |= {
            part["card"]
            for seat in seats
            if self.rules.player(self.own_state(state, seat)) == seat
            for option in self._options(state, seat)
            for part in option["parts"]
            if part["kind"] == "card"
        }
        sightings = table.knowledge(who).sightings
        if self.is_free:  # anyone may then look through the piles, but still not at a hand
            hands = {each.guid for each in table.pieces() if re.match(r"pnp piece \d", each.memo)}
            sightings = tuple(each for each in sightings if each.guid in hands)
        for each in sightings:
            is_secret = each.notes in self._names and each.notes not in known
            require(not is_secret, f"{who} can see the hidden {each.notes} ({each.how})")
        if self.outline["has_secrets"] and not seats and not self.is_free:
            self._check_no_hints(table, who)

    def _check_no_hints(self, table: Table, who: str) -> None:
        """Which moves are legal may give a hand away."""
        seen = [each for each in table.pieces() if who not in each.invisible_to]
        lit = [each.notes for each in seen if _is_lit(each) and each.notes in self._names]
        require(not lit, f"{who} can see that {''.join(lit[:1])} is lit for another player")
        offers = [each for each in seen if " button " in each.memo]
        require(not offers, f"{who} can see another player's buttons on the table")


def _is_lit(piece: Piece) -> bool:
    """A white rim only sets a token off from its board."""
    return bool(piece.highlight and not piece.highlight.startswith("#ffffff"))


def _subject(option: Any) -> Any:
    """Its first part, if that is a card."""
    return next((part for part in option["parts"][:1] if part["kind"] == "card"), None)


def _names(option: Any, part: Any) -> bool:
    return bool(part) and any(each.get("id") == part["id"] for each in option["parts"])


def _listed(cards: Counter[str]) -> str:
    return ", ".join(sorted(cards.elements())) or "nothing"
