"""Whether the source holds the pieces that its rules play with, and can be played."""

from collections.abc import Iterator

from pnp.check.built import Built
from pnp.errors import Place, Problem


def check_playable(built: Built) -> Iterator[Problem]:
    if built.rules is None:
        return
    yield from built.rules.findings()
    for deck_id, wanted in built.rules.components().items():
        deck = built.project.deck(deck_id)
        found = {card.id: card.copies for card in deck.cards} if deck else {}
        for card_id in dict.fromkeys([*wanted, *found]):
            has, needs = found.get(card_id, 0), wanted.get(card_id, 0)
            if has != needs:
                place = Place(built.project.document.file, card=f"{deck_id}/{card_id}")
                message = f"the rules play with {needs} of this card and the deck has {has}"
                yield Problem(f"{message}; correct its quantity", place)
