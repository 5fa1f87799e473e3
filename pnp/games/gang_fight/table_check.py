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
from pnp.games.gang_fight.cards import POOL_DECK
from pnp.games.gang_fight.rules import GangFight
from pnp.games.gang_fight.table import COLUMNS
from pnp.rules.language.engine.state import State

SLOTS = 2 * COLUMNS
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


def _held(view: Mapping[str, Any], zone: str, seat: int) -> list[list[Mapping[str, Any]]]:
    """The cards in each of a seat's zones or slots of this name."""
    return [held for key, held in view["zones"].items() if key.startswith(f"{zone}-{seat}")]


def _keys(view: Mapping[str, Any], seat: int, *zones: str) -> list[str]:
    cards = (card for zone in zones for held in _held(view, zone, seat) for card in held)
    return sorted(card["card"] for card in cards if "card" in card)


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
    return "\n".join([*words, rules.file.read_text(encoding="utf-8", errors="replace")])


class GangFightGuide(Guide[State]):
    def __init__(self, rules: GangFight) -> None:
        super().__init__(rules)
        self._model = rules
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
        return _SECRET_MOVES.get(self._model.phase(state), 0)

    def reveals(self, before: State, after: State) -> bool:
        return self._model.reveals(before, after) or not self.rules.player(after)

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
        elif verb not in _LABELS:  # a choice that was added to the rules file
            options = (self._model.choice(state) or {})["options"]
            person.choose(next(each["label"] for each in options if each["move"] == moves[0]))
        elif way == "drag" and verb in ("attack", "defend") and "strategy" in self._tokens:
            area = _beside(
                slots[self._model.get(state, "column") - 1],
                person.seat,
                -1 if verb == "attack" else 1,
            )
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
        phase = self._model.phase(state)
        if phase == "place":
            piece = person.chance.choice(_fighters(person.table, person.seat))
        elif phase == "spend" and "strategy" in self._tokens:
            piece = self._loose_token(person)
        else:
            return
        said = len(person.table.messages)
        person.lift(piece)
        person.drop(*person.chance.choice(places.SLOTS[2 - person.seat]).somewhere(person.chance))
        require(len(person.table.messages) > said, "a wrong drop is refused without a word")

    def compare(self, table: Table, state: State, people: Sequence[str | None]) -> None:
        values, everything = self.rules.view(state, 0)["values"], in_play(table)
        phase = self._model.phase(state)
        for seat, owner in enumerate(people, 1):
            half = [piece for piece in everything if piece.z * AWAY[seat - 1] > 1]
            view = self.rules.view(state, seat)
            self._compare_cards(half, seat, view)
            if owner:
                self._check_own_view(half, seat, owner)
            if phase != "place":
                self._compare_ranks(half, seat, view)
                self._compare_dice(half, seat, values)
            self._compare_tokens(half, "faster", int(phase != "speed" and values["faster"] == seat))
            self._compare_tokens(half, "strategy", values["tokens"][seat - 1])
            if phase == "spend":
                self._compare_totals(table, seat, values)
        self._compare_tokens(everything, "fatigue", min(values["fatigue"], _MOST_FATIGUE_TOKENS))

    def _compare_cards(self, half: Sequence[Piece], seat: int, view: Mapping[str, Any]) -> None:
        cards = [piece for piece in half if piece.notes in self._names]
        held = _keys(view, seat, "hand", "front", "support", "lost")
        found = sorted(card.notes for card in cards)
        require(found == held, f"seat {seat} has the wrong fighters: {found}")
        require(not any(card.face_down for card in cards), "a fighter lies face down")
        fallen = sorted(card.notes for card in _within(cards, places.FALLEN[seat - 1]))
        require(fallen == _keys(view, seat, "lost"), "the fallen are wrong")
        piles = _within(half, places.RESERVES[seat - 1])
        waiting = [key for pile in piles for key in pile.contents or [pile.notes]]
        count = len(view["zones"][f"reinforcements-{seat}"])
        require(waiting == [self._cover] * count, "the reinforcements are wrong")

    def _check_own_view(self, half: Sequence[Piece], seat: int, owner: str) -> None:
        for piece in half:
            if piece.notes in self._names:
                require(not is_masked(piece, owner), f"{owner} cannot see their own {piece.notes}")
            elif piece.notes == self._cover and not _within([piece], places.RESERVES[seat - 1]):
                require(owner in piece.invisible_to, "a cover blinds its owner")

    def _compare_ranks(self, half: Sequence[Piece], seat: int, view: Mapping[str, Any]) -> None:
        ranks = _held(view, "front", seat) + _held(view, "support", seat)
        for slot, area in enumerate(places.SLOTS[seat - 1]):
            stack = sorted(_within(half, area), key=lambda piece: piece.y)
            is_hidden = any(not card.get("shown") for card in ranks[slot])
            wanted = [card["card"] for card in ranks[slot]] + [self._cover] * is_hidden
            found = [piece.notes for piece in stack]
            require(found == wanted, f"slot {slot + 1} of seat {seat} holds {found}, not {wanted}")
            require(all(piece.locked for piece in stack), "a placed fighter is not locked")
            if stack:
                is_right = is_masked(stack[0], SPECTATOR) == is_hidden != bool(stack[0].name)
                require(is_right, f"{found[0]} should be {'hidden' if is_hidden else 'shown'}")

    def _compare_dice(self, half: Sequence[Piece], seat: int, values: Mapping[str, Any]) -> None:
        dice = _within(half, places.DICE[seat - 1])
        found = [die.value for die in sorted(dice, key=lambda die: -die.x * AWAY[seat - 1])]
        speed, rolled = values["speed"][seat - 1], values["rolled"][seat - 1]
        wanted = [speed, sum(rolled) - speed] if speed else rolled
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
            wanted = f"{label}\n{public[total][seat - 1]}"
            require(found == [wanted], f"the {total} of seat {seat} reads {found}, not {wanted!r}")

    def check_secrets(self, table: Table, state: State, who: str, seats: Sequence[int]) -> None:
        view, known = self.rules.view(state, 0), set[str]()
        gangs = [{each["card"] for each in gang} for gang in view["memory"]["brought"]]
        for seat, gang in enumerate(gangs, 1):
            known.update(gang if seat in seats else _keys(view, seat, "front", "support", "lost"))
        secret, knowledge = set[str]().union(*gangs) - known, table.knowledge(who)
        if leaked := sorted(secret & knowledge.faces):
            how = next(each.how for each in knowledge.sightings if each.notes == leaked[0])
            require(False, f"{who} can see the hidden {leaked[0]} ({how})")
        if self.rules.player(state):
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
