"""How the checker reads the gang fight's table, plays on it and looks for leaks."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pnp.gamekit import (
    AWAY,
    SPECTATOR,
    TTS,
    Area,
    Guide,
    Person,
    Piece,
    Table,
    as_read,
    in_play,
    is_masked,
    require,
    signs,
    unmarked,
)
from pnp.games.gang_fight import table as places
from pnp.games.gang_fight import wording
from pnp.games.gang_fight.cards import POOL_DECK
from pnp.games.gang_fight.rules import GangFight
from pnp.games.gang_fight.state import COLUMNS, SLOTS, State

_SECRET_MOVES = {"place": SLOTS, "speed": 1}
_LABELS = {"attack": "Attack +1", "defend": "Defence +1", "power": "Power (", "pass": "Pass"}
_MOST_FATIGUE_TOKENS = 6
_BESIDE = 3.0  # how far from a fighter its totals lie


def _within(pieces: Iterable[Piece], area: Area) -> list[Piece]:
    return [piece for piece in pieces if area.holds(piece.x, piece.z)]


def _fighters(table: Table, seat: int) -> list[Piece]:
    """The fighters' cards on a seat's half of the table."""
    cards = (piece for piece in in_play(table) if piece.notes.startswith(f"{POOL_DECK}/"))
    return [card for card in cards if card.z * AWAY[seat - 1] > 0]


def _keys(side: Mapping[str, Any], ids: Iterable[str]) -> list[str]:
    return sorted(side["fighters"][each]["card"] for each in ids)


def _beside(area: Area, seat: int, right: int) -> Area:
    return Area(area.x - AWAY[seat - 1] * right * _BESIDE, area.z, 2.2, area.depth)


def _stock_words(rules: GangFight) -> str:
    """What the table may say whoever is hidden. A fighter called Pass is not given away by it."""
    project = rules.project
    scripts = [*(TTS / "runtime").glob("*.*")]
    scripts += [file for folder in rules.game_parts.lua_folders for file in folder.glob("*.lua")]
    words = [project.title, project.description, project.designer, *project.credits]
    words += [file.read_text(encoding="utf-8") for file in scripts]
    words += [gang.style for gang in rules.gangs.values()]
    words += [recruit.power_name for recruit in rules.pool]
    words += [deck.name for deck in project.decks]
    words += [card.name for deck in project.decks if deck.kind != "cards" for card in deck.cards]
    return "\n".join([*words, *wording.HOUSE_RULE_TEXT.values()])


class GangFightGuide(Guide[State]):
    def __init__(self, rules: GangFight) -> None:
        super().__init__(rules)
        self._cover = places.cover_deck(rules).cards[0].key
        cards = [card for deck in rules.project.decks for card in deck.cards]
        self._names = {card.key: card.name for card in cards if card.deck == POOL_DECK}
        # Gang lists and the cards' own texts are open to all, whomever they name.
        self._printed = {text for card in cards for text in (card.text, unmarked(card.text))}
        stock = _stock_words(rules)
        self._telling = {key for key, name in self._names.items() if name not in stock}
        self._titles = [gang.name for gang in rules.gangs.values()]
        self._tokens = {card.id for card in cards if card.deck == places.TOKENS_DECK}

    def together(self, state: State) -> int:
        return _SECRET_MOVES.get(state.phase, 0)

    def reveals(self, before: State, after: State) -> bool:
        return before.phase == "advance" or after.round != before.round or after.phase == "over"

    def _side(self, state: State, seat: int) -> Mapping[str, Any]:
        side: Mapping[str, Any] = self.rules.view(state, seat)["sides"][seat - 1]
        return side

    def make(self, person: Person, state: State, moves: Sequence[str]) -> None:
        verb, _, subject = moves[0].partition(" ")
        way = person.chance.choice(("drag", "table", "screen"))
        slots = places.SLOTS[person.seat - 1]
        if verb == "place":
            self._place(person, [move.partition(" ")[2] for move in moves])
        elif verb == "speed":
            person.choose(f"Speed {subject}")
        elif verb == "fight" and way == "screen":
            person.choose(f"Column {subject}")
        elif verb == "fight":
            x = slots[int(subject) - 1].x
            person.press(
                (each for each in signs(person.table, "Fight") if abs(each.x - x) < 1), moves[0]
            )
        elif verb == "advance" and way == "screen":
            person.click(lambda text: text.startswith(f"From {subject}:"), moves[0])
        elif verb == "advance":
            area = _beside(slots[COLUMNS + int(subject) - 1], person.seat, 1)
            person.press(_within(signs(person.table, "Advance"), area), moves[0])
        elif way == "drag" and verb in ("attack", "defend") and "strategy" in self._tokens:
            area = _beside(slots[state.column], person.seat, -1 if verb == "attack" else 1)
            person.lift(self._loose_token(person))
            person.drop(*area.somewhere(person.chance))
        elif way == "screen":
            person.click(lambda text: text.startswith(_LABELS[verb]), verb)
        else:
            person.press(signs(person.table, _LABELS[verb]), verb)

    def _loose_token(self, person: Person) -> Piece:
        tokens = _within(in_play(person.table), places.TOKENS[person.seat - 1])
        loose = [token for token in tokens if not token.locked]
        require(loose, f"{person.colour} has no token to pick up")
        return loose[0]

    def _place(self, person: Person, ids: Sequence[str]) -> None:
        """Copies of one card look alike, so they go in the order that they were drawn."""
        table, seat = person.table, person.seat
        if any(each.text == "Start again" for each in table.controls(person.colour)):
            person.choose("Start again")
            table.settle()
        in_tray = sorted(_fighters(table, seat), key=lambda card: -card.x * AWAY[seat - 1])
        drawn = [each["id"] for each in person.record["gangs"][seat - 1][:SLOTS]]
        cards = dict(zip(drawn, in_tray, strict=True))
        order = list(enumerate(ids))
        is_dragged = person.chance.random() < 0.5
        if is_dragged:
            person.chance.shuffle(order)
        for slot, fighter in order:
            name = self._names[cards[fighter].notes]
            if is_dragged:
                person.lift(cards[fighter])
                person.drop(*places.SLOTS[seat - 1][slot].somewhere(person.chance))
            elif [card.notes for card in in_tray].count(cards[fighter].notes) == 1 and slot % 2:
                person.choose(name)
            else:
                person.press([cards[fighter]], f"placing {name}")
            table.settle()
        if person.chance.random() < 0.5:
            person.choose("Ready")
        else:
            ready = _within(signs(table, "Ready"), places.TRAYS[seat - 1])
            person.press(ready, "Ready")

    def blunder(self, person: Person, state: State) -> None:
        """A fighter or a token is dropped on the opponent's side."""
        if state.phase == "place":
            piece = person.chance.choice(_fighters(person.table, person.seat))
        elif state.phase == "spend" and "strategy" in self._tokens:
            piece = self._loose_token(person)
        else:
            return
        said = len(person.table.messages)
        person.lift(piece)
        person.drop(*person.chance.choice(places.SLOTS[2 - person.seat]).somewhere(person.chance))
        require(len(person.table.messages) > said, "a wrong drop is refused without a word")

    def compare(self, table: Table, state: State, people: Sequence[str | None]) -> None:
        public, everything = self.rules.view(state, 0), in_play(table)
        for seat, owner in enumerate(people, 1):
            half = [piece for piece in everything if piece.z * AWAY[seat - 1] > 1]
            side = self._side(state, seat)
            self._compare_cards(half, seat, side)
            if owner:
                self._check_own_view(half, seat, owner)
            if state.phase != "place":
                self._compare_ranks(half, seat, side, public["sides"][seat - 1]["slots"])
                self._compare_dice(half, seat, public["sides"][seat - 1])
            is_faster = state.phase != "speed" and public["faster"] == seat
            self._compare_tokens(half, "faster", int(is_faster))
            self._compare_tokens(half, "strategy", side["tokens"])
            if public["fight"]:
                self._compare_totals(table, seat, public)
        self._compare_tokens(everything, "fatigue", min(state.fatigue, _MOST_FATIGUE_TOKENS))

    def _compare_cards(self, half: Sequence[Piece], seat: int, side: Mapping[str, Any]) -> None:
        cards = [piece for piece in half if piece.notes in self._names]
        held = [each for each in (*side["hand"], *side["slots"], *side["lost"]) if each]
        found = sorted(card.notes for card in cards)
        require(found == _keys(side, held), f"seat {seat} has the wrong fighters: {found}")
        require(not any(card.face_down for card in cards), "a fighter lies face down")
        fallen = sorted(card.notes for card in _within(cards, places.FALLEN[seat - 1]))
        require(fallen == _keys(side, side["lost"]), "the fallen are wrong")
        piles = _within(half, places.RESERVES[seat - 1])
        waiting = [key for pile in piles for key in pile.contents or [pile.notes]]
        require(waiting == [self._cover] * side["reinforcements"], "the reinforcements are wrong")

    def _check_own_view(self, half: Sequence[Piece], seat: int, owner: str) -> None:
        for piece in half:
            if piece.notes in self._names:
                require(not is_masked(piece, owner), f"{owner} cannot see their own {piece.notes}")
            elif piece.notes == self._cover and not _within([piece], places.RESERVES[seat - 1]):
                require(owner in piece.invisible_to, "a cover blinds its owner")

    def _compare_ranks(
        self, half: Sequence[Piece], seat: int, side: Mapping[str, Any], shown: Sequence[Any]
    ) -> None:
        for slot, area in enumerate(places.SLOTS[seat - 1]):
            stack = sorted(_within(half, area), key=lambda piece: piece.y)
            fighter, is_hidden = side["slots"][slot], shown[slot] is True
            wanted = _keys(side, [fighter] if fighter else []) + [self._cover] * is_hidden
            found = [piece.notes for piece in stack]
            require(found == wanted, f"slot {slot + 1} of seat {seat} holds {found}, not {wanted}")
            require(all(piece.locked for piece in stack), "a placed fighter is not locked")
            if stack:
                is_right = is_masked(stack[0], SPECTATOR) == is_hidden != bool(stack[0].name)
                require(is_right, f"{found[0]} should be {'hidden' if is_hidden else 'shown'}")

    def _compare_dice(self, half: Sequence[Piece], seat: int, side: Mapping[str, Any]) -> None:
        dice = _within(half, places.DICE[seat - 1])
        found = [die.value for die in sorted(dice, key=lambda die: -die.x * AWAY[seat - 1])]
        speed = side["speed"]
        wanted = [speed, sum(side["dice"]) - speed] if speed else side["dice"]
        require(found == wanted, f"the dice of seat {seat} show {found}, not {wanted}")

    def _compare_tokens(self, pieces: Sequence[Piece], kind: str, count: int) -> None:
        found = [piece.notes for piece in pieces].count(f"{places.TOKENS_DECK}/{kind}")
        wanted = count if kind in self._tokens else 0
        require(found == wanted, f"{found} {kind} tokens lie where {wanted} should")

    def _compare_totals(self, table: Table, seat: int, public: Mapping[str, Any]) -> None:
        front = places.SLOTS[seat - 1][public["column"] - 1]
        for label, total, right in (("ATK", "attack", -1), ("DEF", "defence", 1)):
            plates = _within(signs(table, label), _beside(front, seat, right))
            found = [plate.buttons[0].label for plate in plates]
            wanted = f"{label}\n{public['fight'][total][seat - 1]}"
            require(found == [wanted], f"the {total} of seat {seat} reads {found}, not {wanted!r}")

    def check_secrets(self, table: Table, state: State, who: str, seats: Sequence[int]) -> None:
        known: set[str] = set()
        secret: set[str] = set()
        for seat, side in enumerate(self.rules.view(state, 0)["sides"], 1):
            shown = {*side["slots"], *side["lost"]}
            for name, fighter in side["fighters"].items():
                (known if seat in seats or name in shown else secret).add(fighter["card"])
        knowledge = table.knowledge(who)
        secret -= known
        if leaked := sorted(secret & knowledge.faces):
            how = next(each.how for each in knowledge.sightings if each.notes == leaked[0])
            require(False, f"{who} can see the hidden {leaked[0]} ({how})")
        if state.phase != "over":
            self._check_words(knowledge.texts, who, known, secret)

    def _check_words(
        self, texts: Sequence[str], who: str, known: set[str], secret: set[str]
    ) -> None:
        words = "\n".join(text for text in map(as_read, texts) if text not in self._printed)
        for key in sorted(secret & self._telling):
            if self._names[key] in words:
                innocent = (*self._titles, *(self._names[each] for each in sorted(known)))
                rest = words
                for name in innocent:
                    rest = rest.replace(name, "") if self._names[key] in name else rest
                require(
                    self._names[key] not in rest, f"{who} can read the name of the hidden {key}"
                )


GUIDE = GangFightGuide
