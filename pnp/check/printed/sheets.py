"""Whether the print sheets hold every copy, at true size, each with its own back behind it."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium

from pnp import outputs
from pnp.check.built import Built
from pnp.check.printed.cards import Cards, OnImage
from pnp.check.printed.folding import (
    cut_line_fault,
    is_cube,
    lift_cut_lines,
    must_fold,
    other_side_of,
)
from pnp.check.printed.pages import Side, count_pieces, sheets_in
from pnp.check.printed.pieces import TOLERANCE, PrintedPiece
from pnp.drawing.geometry import moved_point
from pnp.errors import Place, Problem
from pnp.parallel import cores
from pnp.source.settings.printing import PAPERS, PrintSettings
from pnp.units import MM

_WORTH_A_SHARE = 30  # cards
_WORTH_A_RUN = 50  # cards; where a share starts, a sheet of the save is decoded again
_FIRST_PART = 0.8  # of the runs that are left


class Share(NamedTuple):
    """Some of several equal runs of pages."""

    at: int = 0
    of: int = 1
    runs: int = 1


WHOLE = Share()


def shares_of(built: Built) -> list[Share]:
    """Cards of one size are printed in the source's order, so their pages can be shared out."""
    decks = [deck for deck in built.project.decks if deck.cards]
    is_plain = len({(deck.width, deck.height, deck.outline, deck.kind) for deck in decks}) == 1
    if not is_plain or decks[0].kind != "cards" or built.project.print.backs == "gutterfold":
        return [WHOLE]
    cards = sum(len(deck.cards) for deck in decks)
    count = max(1, min(cores(), cards // _WORTH_A_SHARE))
    if count == 1:
        return [WHOLE]
    # A long share for each core, and then ever shorter ones for whichever is quicker.
    shares, done, total = [], 0, count * max(1, cards // (count * _WORTH_A_RUN))
    while done < total:
        runs = round(_FIRST_PART * (total - done) / count)
        shares += [Share(done + at * runs, total, runs) for at in range(count)]
        done += count * runs
    return shares


def check_cards_and_sheets(
    built: Built, share: Share = WHOLE, on_image: OnImage | None = None
) -> Iterator[Problem]:
    """One page is open at a time, and each card is examined when it is first met. `on_image` gets
    its image then.

    A share takes the order of the cards for granted. If every share passes, so would the whole;
    if one does not, only a check of the whole can say what is wrong.
    """
    cards = Cards(built, on_image)
    for paper in outputs.PAPERS:
        yield from _check_paper(built, paper, cards, share)
    fronts = [card for deck in built.project.decks for card in deck.cards]
    elsewhere = set() if share == WHOLE else {card.key for card in fronts}
    if share != WHOLE and built.project.print.backs != "none":
        elsewhere |= {card.back_key for card in fronts if card.back_key}
    yield from cards.problems(elsewhere)


def _check_paper(built: Built, paper: str, cards: Cards, share: Share) -> Iterator[Problem]:
    project = built.project
    file = built.folder / outputs.print_pdf(project.id, paper)
    settings = project.print.model_copy(update={"paper": PAPERS[paper]})
    try:
        yield from _Sheets(file, built, settings, cards).check(share)
    except FileNotFoundError:
        yield Problem("this file is missing; run `pnp build` again", Place(file))
    except pdfium.PdfiumError:
        yield Problem("this PDF is damaged; run `pnp build` again", Place(file))


class _Sheets:
    def __init__(self, file: Path, built: Built, settings: PrintSettings, cards: Cards) -> None:
        self._file = file
        self._settings = settings
        self._cards = cards
        fronts = [card for deck in built.project.decks for card in deck.cards]
        self._decks = {card.key: deck for deck, card in built.project.faces()}
        self._has_cut_outs = any(deck.is_cut_out for deck in self._decks.values())
        self._wanted = Counter({card.key: card.copies for card in fronts})
        for deck in built.project.decks:
            if deck.kind == "dice":
                self._wanted |= Counter(card.key for card in deck.sides * deck.dice)
        self._standees = {
            card.key: card.back_key or card.key
            for card in fronts
            if self._decks[card.key].kind == "standees"
        }
        self._backs = {
            card.key: card.back_key
            for card in fronts
            if settings.backs != "none" and self._decks[card.key].kind != "dice"
        }
        self._found: dict[str, float] = defaultdict(float)
        self._due = dict.fromkeys(self._wanted)

    def _problem(self, message: str, card: str | None = None) -> Problem:
        return Problem(f"{message}; run `pnp build` again", Place(self._file, card=card))

    def check(self, share: Share) -> Iterator[Problem]:
        name, width, height = self._settings.paper
        with pdfium.PdfDocument(self._file) as document:
            sizes = [document.get_page_size(index) for index in range(len(document))]
            asks_for_one_side = pdfium.raw.FPDF_VIEWERREF_GetDuplex(document) == pdfium.raw.Simplex
        for number, size in enumerate(sizes, 1):
            if math.dist(size, (width, height)) > TOLERANCE:
                yield self._problem(f"page {number} is not {name}")
                return
        # A standee's back is beside its front, unless the two are too large for a page.
        with_backs = (key for key, back in self._backs.items() if back)
        is_two_sided = any(key not in self._standees or not asks_for_one_side for key in with_backs)
        step = 2 if self._settings.is_duplex and is_two_sided else 1
        if len(sizes) % step:
            yield self._problem("a page is missing, so fronts and backs no longer pair up")
        sheets = -(-len(sizes) // step)
        first, last = (sheets * at // share.of * step for at in (share.at, share.at + share.runs))
        last = min(last, len(sizes))
        if share != WHOLE:
            is_last = share.at + share.runs == share.of
            before, own = (
                count_pieces(self._file, range(*ends, step), self._settings)
                for ends in ((0, first), (first, last))
            )
            self._expect(before, None if is_last else before + own)
        indexes = range(first, last, step)
        for index, sides in zip(
            indexes, sheets_in(self._file, indexes, self._settings), strict=True
        ):
            with self._cards.on_one_sheet():
                yield from self._check_sheet(index + 1, *sides)
        for key in dict.fromkeys([*self._wanted, *self._found]):
            has, needs = round(self._found[key], 2), self._wanted[key]
            if has != needs:
                yield self._problem(f"the sheets hold {has:g} of this card, not {needs:g}", key)

    def _expect(self, start: int, end: int | None) -> None:
        """Only these of all the copies."""
        self._wanted = Counter(list(self._wanted.elements())[start:end])
        self._due = dict.fromkeys(self._wanted)

    def _check_sheet(self, number: int, front: Side, back: Side | None = None) -> Iterator[Problem]:
        page, pieces = front
        behind = back[1] if back else []
        unclaimed = pieces if self._settings.backs == "gutterfold" else behind
        cut_lines = lift_cut_lines(page) if self._has_cut_outs else []
        sides: dict[str, list[PrintedPiece]] = defaultdict(list)  # of dice, by deck
        while pieces:
            key, piece = self._cards.name(pieces.pop(0), self._due, self._file)
            if key is None:
                x, y = moved_point(piece.matrix, piece.width / 2, piece.height / 2)
                where = f"{x / MM:.0f} mm across and {y / MM:.0f} mm down page {number}"
                yield self._problem(f"the piece {where} is none of the source's cards")
                continue
            self._found[key] += piece.share
            if round(self._found[key], 2) >= self._wanted[key]:
                self._due.pop(key, None)
            if abs(piece.scale - 1) * max(piece.width, piece.height) > TOLERANCE:
                yield self._problem(f"page {number} has it at {piece.scale:.1%} of its size", key)
            if not self._is_on_paper(piece):
                yield self._problem(f"it runs off page {number}", key)
            deck = self._decks[key]
            if key in self._standees and (other := other_side_of(piece, pieces)):
                pieces.remove(other)
                is_own = self._cards.shows(other, self._standees[key])
                fault = None if is_own else "the wrong picture on its other side"
            elif key in self._standees and must_fold(deck, self._settings):
                fault = "no other side that folds over its head"
            elif deck.kind == "dice" and must_fold(deck, self._settings):
                fault = None
                sides[deck.name].append(piece)
            else:
                fault = self._claim_back(piece, self._backs.get(key), unclaimed)
            if deck.is_cut_out and self._settings.marks and piece.share > 0.99:
                fault = fault or cut_line_fault(piece, cut_lines)
            if fault:
                yield self._problem(f"on page {number} it has {fault}", key)
        for name, faces in sides.items():
            if not all(is_cube(faces[at : at + 6]) for at in range(0, len(faces), 6)):
                yield self._problem(f"on page {number} the sides of `{name}` fold into no cube")
        if unclaimed:
            backs = (
                "a back that fits" if len(unclaimed) == 1 else f"{len(unclaimed)} backs that fit"
            )
            yield self._problem(f"page {number + 1} has {backs} no front")

    def _claim_back(
        self, front: PrintedPiece, key: str | None, unclaimed: list[PrintedPiece]
    ) -> str | None:
        """Take the front's back out of `unclaimed`, and say what is wrong with it."""
        if key is None:
            return None
        # On a folded sheet another front may mirror this one too. The backs are drawn last.
        behind = [each for each in reversed(unclaimed) if self._is_behind(front, each)]
        if not behind:
            return "no back in line with it"
        own = next((each for each in behind if self._cards.shows(each, key)), None)
        unclaimed.remove(own or behind[0])
        return None if own else "the wrong back behind it"

    def _is_on_paper(self, piece: PrintedPiece) -> bool:
        _, width, height = self._settings.paper
        x, y, across, down = piece.shown
        corners = moved_point(piece.matrix, x, y), moved_point(piece.matrix, x + across, y + down)
        return all(0 <= x <= width and 0 <= y <= height for x, y in corners)

    def _is_behind(self, front: PrintedPiece, back: PrintedPiece) -> bool:
        """Turned over, a card's top left corner is its back's top right."""
        settings = self._settings
        _, width, height = settings.paper
        shift_x, shift_y = (settings.offset_x, settings.offset_y) if settings.is_duplex else (0, 0)
        flips = {"long-edge": "x", "short-edge": "y"}.get(settings.backs, "xy")

        def meets(flip: str, x: float, y: float) -> bool:
            on_x, on_y = moved_point(front.matrix, x, y)
            through = (width - on_x, on_y) if flip == "x" else (on_x, height - on_y)
            wanted = through[0] + shift_x, through[1] + shift_y
            return math.dist(wanted, moved_point(back.matrix, front.width - x, y)) < TOLERANCE

        corners = (0, 0), (front.width, 0), (0, front.height)
        return any(all(meets(flip, *corner) for corner in corners) for flip in flips)
