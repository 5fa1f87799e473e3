"""The checks that need the cards' pixels. Each image is read once, for the print sheets and for
the save's pictures."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

from pnp.check.built import Built
from pnp.check.printed.card_image import CardImage
from pnp.check.printed.images import is_huge
from pnp.check.printed.sheets import WHOLE, Share, check_cards_and_sheets
from pnp.check.save.claims import Claim
from pnp.check.save.pictures import Pictures
from pnp.errors import Problem

SHARE_FAILED = Problem("a share of the print sheets has a fault")


def check_share(
    built: Built, share: Share, claims: Iterable[Claim], borne_out: list[Claim]
) -> Iterable[Problem]:
    """`borne_out` gains those of the save's `claims` that the share's images show to be true."""
    by_face: dict[str | None, list[Claim]] = defaultdict(list)
    if not any(map(is_huge, built.project.decks)):  # its image and its picture would not both fit
        for claim in claims:
            by_face[claim.face].append(claim)
    pictures = Pictures(built.folder, built.project.decks, built.project.table.dpi)

    def compare(key: str, image: CardImage) -> None:
        borne_out.extend(each for each in by_face[key] if pictures.bears_out(each, image))

    problems = check_cards_and_sheets(built, share, compare)
    return problems if share == WHOLE else [SHARE_FAILED for _ in islice(problems, 1)]
