"""What the checker reads on the Kingdom Realms table, beyond the cards in each zone."""

from collections.abc import Sequence
from typing import Any

from pnp.check.play.written.guide import WrittenGuide
from pnp.gamekit import SPECTATOR, Table, in_play, require


class RealmsGuide(WrittenGuide):
    def is_forced(self, state: Any) -> bool:
        legal = self.rules.legal(state)
        return len(legal) == 1 and legal[0].startswith(("pay ", "reveal "))

    def reveals(self, before: Any, after: Any) -> bool:
        return bool(self.outline["has_secrets"]) and super().reveals(before, after)

    def compare(self, table: Table, state: Any, people: Sequence[str | None]) -> None:
        super().compare(table, state, people)
        zones, texts = self.rules.view(state, 0)["zones"], table.ui_text(SPECTATOR)
        pieces = in_play(table)
        for number, lane in enumerate(self.rules.standing(state)["lanes"], 1):
            for side, sign in ((1, 1), (2, -1)):
                area = self.zones.named(f"lanes:{number}", side)
                cards = [each for each in pieces if area and area.holds(each.x, each.z)]
                cards.sort(key=lambda card: (round(-sign * card.z, 1), sign * card.x))
                found = [(card.notes, card.face_down) for card in cards]
                entries = (each for each in zones[f"lanes:{number}"] if each["side"] == side)
                wanted = [(each["card"], "face_down" in each) for each in entries]
                is_right = found == wanted or any(card.contents for card in cards)
                require(is_right, f"lane {number} holds {found}, but the model has {wanted}")
            said = texts.get(f"row-{number}-value", "")
            leader = self.colours[lane["leader"] - 1] if lane["leader"] else ("Tied", "No card")
            numbers = {int(word) for word in said.split() if word.lstrip("-").isdecimal()}
            is_right = said.startswith(leader) and numbers in (set(), set(lane["scores"]))
            require(
                is_right or number > 6, f"lane {number} says `{said}`, but the model has {lane}"
            )

    def check_open_record(self, written: Any, state: Any) -> None:
        undealt = written["deck"][len(written["deck"]) - len(self.rules.cards_in(state, "deck")) :]
        boxed = [card["id"] for card in self.outline["cards"] if card["id"] in undealt]
        require(undealt == boxed, "the notebook's record shows the order of the draw pile")
