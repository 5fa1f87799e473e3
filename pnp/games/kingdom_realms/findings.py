"""What makes an edition unplayable, or a part of it pointless."""

from collections.abc import Iterator

from pnp.gamekit import Problem, Project
from pnp.games.kingdom_realms.pieces import FACE_DOWN, LANES, Edition
from pnp.games.kingdom_realms.reading import REALMS, deck_of
from pnp.games.kingdom_realms.wording import condition_clause, listed


def findings(project: Project, edition: Edition) -> Iterator[Problem]:
    size = len(edition.cards)
    if left_over := size % edition.supply:
        fitting = [supply for supply in range(3, 16) if size % supply == 0]
        other = f", or set `supply` to {listed(fitting)}" if fitting else ""
        yield Problem(
            f"the deck of {size} cards does not divide into rounds of {edition.supply}: "
            f"{left_over} would never be dealt; change the ranks or suits{other}",
            project.document.place("game", "supply"),
        )
    realms = deck_of(project, REALMS)
    for card in realms.cards:
        test = edition.realms[card.id].condition
        if test and not any(test.admits(face, None, 0) for face in edition.cards.values()):
            which = "no face-up card" if test.admits(FACE_DOWN, None, 0) else "no card"
            yield Problem(
                f"{which} can enter the realm `{card.id}` ({condition_clause(test).text[:-1]}); "
                "loosen its test, or add cards that pass it",
                card.place,
            )
    tolls = [realm.id for realm in edition.realms.values() if realm.toll]
    if len(tolls) >= LANES:
        yield Problem(
            f"no card can enter any lane when all {LANES} have a toll, which can happen with "
            f"{listed(tolls, 'and')}; keep to {LANES - 1} such realms",
            realms.place,
            "error" if len(tolls) == len(edition.realms) else "warning",
        )
