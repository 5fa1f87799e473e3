"""What a seat or a spectator can learn from the pieces. Where in doubt, they can."""

from collections.abc import Iterator

from pnp.simtable.observations import GAME_MASTER, SPECTATOR, Piece, Sighting


def is_masked(piece: Piece, who: str) -> bool:
    """Whether `who` sees a stand-in, or nothing, in place of the piece."""
    if who == GAME_MASTER:
        return False
    return who in piece.hidden_from or who in piece.invisible_to or piece.hand not in (None, who)


def _can_search(piece: Piece, who: str) -> bool:
    return piece.interactable and who != SPECTATOR


def sightings(piece: Piece, who: str) -> Iterator[Sighting]:
    """The faces that a piece gives away."""
    if piece.is_zone:
        return
    if not is_masked(piece, who) and (piece.interactable or not piece.face_down):
        shown = piece.notes
        if piece.type == "Deck" and piece.contents:
            shown = piece.contents[-1 if piece.face_down else 0]
        yield Sighting(piece.guid, shown, "peek" if piece.face_down else "face")
    if _can_search(piece, who):
        for notes in piece.contents:
            yield Sighting(piece.guid, notes, "search")


def texts(piece: Piece, who: str) -> Iterator[str]:
    """The tooltips and labels that a piece shows."""
    nameless = is_masked(piece, who) or (piece.face_down and piece.hide_when_face_down)
    if piece.tooltip and piece.interactable and not nameless:
        yield piece.name
        yield piece.description
    if _can_search(piece, who):
        yield from piece.content_names
    if who == GAME_MASTER:
        yield piece.notes
    if who not in piece.invisible_to:
        yield piece.text
        for button in piece.buttons:
            yield button.label
            yield button.tooltip
