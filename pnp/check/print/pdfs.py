"""Whether the print sheets hold every copy, at true size, each with its own back behind it."""

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import pypdfium2 as pdfium

from pnp import outputs
from pnp.check.built import Built
from pnp.check.print.printed_pieces import TOLERANCE, Piece, Recogniser, pieces_on
from pnp.drawing.geometry import moved_point
from pnp.errors import Place, Problem
from pnp.printing.settings import PAPERS, PrintSettings, print_settings
from pnp.units import MM


def check_pdfs(built: Built) -> Iterator[Problem]:
    has_backs = print_settings(built.project).backs != "none"
    fronts = [card for deck in built.project.decks for card in deck.cards]
    keys = [card.key for card in fronts]
    keys += [card.back_key for card in fronts if card.back_key and has_backs]
    with closing(Recogniser(built.project, {key: built.stamps[key] for key in keys})) as cards:
        for paper in outputs.PAPERS:
            yield from _check_paper(built, paper, cards)


def _check_paper(built: Built, paper: str, cards: Recogniser) -> Iterator[Problem]:
    project = built.project
    file = built.folder / outputs.print_pdf(project.id, paper)
    settings = print_settings(project).model_copy(update={"paper": PAPERS[paper]})
    try:
        with pdfium.PdfDocument(file.read_bytes()) as document:
            yield from _Sheets(file, built, settings, cards).check(document)
    except FileNotFoundError:
        yield Problem("this file is missing; run `pnp build` again", Place(file))
    except pdfium.PdfiumError:
        yield Problem("this PDF is damaged; run `pnp build` again", Place(file))


class _Sheets:
    def __init__(
        self, file: Path, built: Built, settings: PrintSettings, cards: Recogniser
    ) -> None:
        self._file = file
        self._settings = settings
        self._cards = cards
        self._wanted: dict[str, float] = defaultdict(float)
        self._backs: dict[str, set[str | None]] = defaultdict(set)
        by_look: dict[str, set[str | None]] = defaultdict(set)  # twins may swap their backs
        for deck in built.project.decks:
            for card in deck.cards:
                self._wanted[card.key] = card.copies
                backs = self._backs[card.key] = by_look[built.stamps[card.key].name]
                backs.add(card.back_key if settings.backs != "none" else None)
        self._found: dict[str, float] = defaultdict(float)
        self._due = list(self._wanted)

    def _problem(self, message: str, card: str | None = None) -> Problem:
        return Problem(f"{message}; run `pnp build` again", Place(self._file, card=card))

    def check(self, document: Any) -> Iterator[Problem]:
        name, width, height = self._settings.paper
        for index in range(len(document)):
            if math.dist(document.get_page_size(index), (width, height)) > TOLERANCE:
                yield self._problem(f"page {index + 1} is not {name}")
                return
        has_backs = any(back for backs in self._backs.values() for back in backs)
        step = 2 if self._settings.is_duplex and has_backs else 1
        if len(document) % step:
            yield self._problem("a page is missing, so fronts and backs no longer pair up")
        for index in range(0, len(document), step):
            front = document[index]
            back = document[index + 1] if step == 2 and index + 1 < len(document) else None
            yield from self._check_sheet(index + 1, front, back)
            for page in filter(None, (front, back)):
                page.close()
        for key in dict.fromkeys([*self._wanted, *self._found]):
            has, needs = round(self._found[key], 2), self._wanted[key]
            if has != needs:
                yield self._problem(f"the sheets hold {has:g} of this card, not {needs:g}", key)

    def _check_sheet(self, number: int, page: Any, reverse: Any) -> Iterator[Problem]:
        pieces = list(pieces_on(page, self._settings.bleed))
        if self._settings.backs == "gutterfold":
            reverse, unclaimed = page, pieces
        else:
            unclaimed = list(pieces_on(reverse, self._settings.bleed)) if reverse else []
        while pieces:
            key, piece = self._cards.name(page, pieces.pop(0), self._due)
            if key is None:
                x, y = moved_point(piece.matrix, piece.width / 2, piece.height / 2)
                where = f"{x / MM:.0f} mm across and {y / MM:.0f} mm down page {number}"
                yield self._problem(f"the piece {where} is none of the source's cards")
                continue
            self._found[key] += piece.share
            if key in self._due and round(self._found[key], 2) >= self._wanted[key]:
                self._due.remove(key)
            if abs(piece.scale - 1) * max(piece.width, piece.height) > TOLERANCE:
                yield self._problem(f"page {number} has it at {piece.scale:.1%} of its size", key)
            if not self._is_on_paper(piece):
                yield self._problem(f"it runs off page {number}", key)
            if fault := self._claim_back(piece, self._backs[key], reverse, unclaimed):
                yield self._problem(f"on page {number} it has {fault}", key)
        if unclaimed:
            backs = (
                "a back that fits" if len(unclaimed) == 1 else f"{len(unclaimed)} backs that fit"
            )
            yield self._problem(f"page {number + 1} has {backs} no front")

    def _claim_back(
        self, front: Piece, backs: set[str | None], page: Any, unclaimed: list[Piece]
    ) -> str | None:
        """Take the front's back out of `unclaimed`, and say what is wrong with it."""
        if not any(backs):
            return None
        # On a folded sheet another front may mirror this one too. The backs are drawn last.
        behind = [each for each in reversed(unclaimed) if self._is_behind(front, each)]
        for back in behind:
            if any(self._cards.shows(page, back, key) for key in backs if key):
                unclaimed.remove(back)
                return None
        if None in backs:
            return None
        if not behind:
            return "no back in line with it"
        unclaimed.remove(behind[0])
        return "the wrong back behind it"

    def _is_on_paper(self, piece: Piece) -> bool:
        _, width, height = self._settings.paper
        x, y, across, down = piece.shown
        corners = moved_point(piece.matrix, x, y), moved_point(piece.matrix, x + across, y + down)
        return all(0 <= x <= width and 0 <= y <= height for x, y in corners)

    def _is_behind(self, front: Piece, back: Piece) -> bool:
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
