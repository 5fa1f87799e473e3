"""The check of a build's save, Saved Objects and assets against the source."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from pnp import outputs
from pnp.check.built import Built
from pnp.check.save.any_save import check_any_save
from pnp.check.save.areas import place_faults, set_up_faults, wanted_copies
from pnp.check.save.base import base_faults
from pnp.check.save.card_ids import id_faults
from pnp.check.save.claims import UNREADABLE, Claim
from pnp.check.save.furniture import table_faults
from pnp.check.save.keys import format_faults
from pnp.check.save.pieces import Pieces
from pnp.check.save.script import source_problems
from pnp.check.save.survey import SaveSurvey, with_advice
from pnp.errors import Place, PnpError, Problem
from pnp.files import file_digest
from pnp.table.links import file_name, is_local, links_in, local_path, script_texts
from pnp.table.plan import TablePlan
from pnp.table.planning import plan_table
from pnp.table.reading import State, is_save, label, objects_in, read_save

__all__ = ["check_any_save", "check_save", "is_save", "survey_save"]

THUMBNAIL_SIZE = (256, 256)


def check_save(built: Built) -> list[Problem]:
    return survey_save(built).all_problems(built)


def survey_save(built: Built) -> SaveSurvey:
    try:
        plan = plan_table(built.project, built.rules)
    except PnpError as error:
        return SaveSurvey(tuple(error.problems))
    claims: dict[Claim, str] = {}
    return SaveSurvey(tuple(with_advice(_problems(built, plan, claims))), claims, plan.props)


def _problems(built: Built, plan: TablePlan, claims: dict[Claim, str]) -> Iterator[Problem]:
    """It fills in `claims`."""
    project, folder = built.project, built.folder
    is_arranged = bool(project.table.base)
    pieces = Pieces(project.decks, plan.props)
    links: dict[str, Path] = {}  # each with the first file that has it

    def opened(file: Path) -> Iterator[Problem]:
        """What is wrong with a file whatever it is meant to hold."""
        if not file.is_file():
            yield Problem("this file is missing", Place(file))
            return
        try:
            save = saves[file] = read_save(file)
        except PnpError as error:
            yield from error.problems
            return
        if file == main and is_arranged:
            yield from (Problem(fault, Place(file)) for fault in base_faults(save, project))
            save = saves[file] = built.our_part(save)
            faults: list[tuple[State | None, str]] = list(id_faults(save))
        else:
            faults = [*format_faults(save, strict=True), *_guid_faults(save), *id_faults(save)]
        for state, message in faults:
            yield Problem(message, Place(file, card=pieces.card_of(state)))
        for link in links_in(save):
            links.setdefault(link, file)

    saves: dict[Path, State] = {}
    main = folder / outputs.save(project.id)
    yield from opened(main)
    if main in saves and is_arranged:
        wanted = wanted_copies(project, plan) | _props(plan)
        yield from pieces.problems(saves[main], main, wanted, None)
        yield from source_problems(built, saves[main], main)
    elif main in saves:
        wanted = wanted_copies(project, plan)
        scales: dict[str, set[float]] = {}
        for pile in plan.piles:
            scales.setdefault(pile.deck, set()).add(pile.scale)
        for bag in plan.bags:
            for key in bag.keys:
                scales.setdefault(key.partition("/")[0], set()).add(bag.scale)
        yield from pieces.problems(saves[main], main, wanted | _props(plan), scales)
        for fault in (*table_faults(saves[main], project, plan), *_script_faults(saves[main])):
            yield Problem(fault, Place(main))
        misplaced = list(place_faults(saves[main], project, plan))
        for fault in misplaced or set_up_faults(saves[main], project, plan):
            yield Problem(fault, Place(main))
        yield from source_problems(built, saves[main], main)
    for deck in project.decks:
        file = folder / outputs.saved_object(deck.id)
        if deck.kind == "surface" and main in saves:
            pieces.claim_surface(deck, saves[main])
        if deck.pieces:
            yield from opened(file)
        if file in saves:
            wanted = {card.key: card.copies for card in deck.pieces}
            yield from pieces.problems(saves[file], file, wanted, {})
            if saves[file].get("Table") or saves[file].get("SaveName"):
                yield Problem("a Saved Object has no `Table` and no `SaveName`", Place(file))

    assets = folder / outputs.ASSETS
    present = {file.name for file in assets.glob("*") if file.is_file()}
    users = {claim.asset: card for claim, card in reversed(pieces.claims.items())}
    yield from _link_problems(links, assets, present, users)
    claims |= {claim: card for claim, card in pieces.claims.items() if claim.asset in present}
    yield from _thumbnail_problems(folder / outputs.thumbnail(project.id))


def _props(plan: TablePlan) -> Counter[str]:
    """The pieces that exist for the table alone are as many as the plan lays out."""
    copies: Counter[str] = Counter()
    for deck in plan.props:
        for pile in (each for each in plan.piles if each.deck == deck.id):
            whole = {card.id: card.copies for card in deck.cards}
            for card_id, count in Counter(whole if pile.cards is None else pile.cards).items():
                copies[f"{deck.id}/{card_id}"] += count
    return copies


def _guid_faults(save: State) -> Iterator[tuple[State | None, str]]:
    owners: dict[str, State] = {}
    for state, _ in objects_in(save):
        guid = state.get("GUID", "")
        if not re.fullmatch("[0-9a-f]{6}", guid):
            yield state, f"{label(state)} has a GUID that is not six hexadecimal digits"
        elif owners.setdefault(guid, state) is not state:
            yield state, f"{label(state)} has the same GUID as {label(owners[guid])}"


def _script_faults(save: State) -> Iterator[str]:
    names = {file_name(link) for link in links_in(save)}
    for text in script_texts(save):
        for name in sorted(names.intersection(re.findall(r"\b[0-9a-f]{20}\.\w{3}", text))):
            yield f"a script holds a link to {name}, which TTS's Upload All would not rewrite"


def _link_problems(
    links: dict[str, Path], assets: Path, present: set[str], users: dict[str, str]
) -> Iterator[Problem]:
    """A build that was copied or moved is judged by its own assets, wherever its links lead."""
    folders = {
        link: local_path(link, file).parent for link, file in links.items() if is_local(link)
    }
    home = assets.resolve()
    usual = next(iter(Counter(folders.values()).most_common(1)), (home,))[0]
    if usual != home and usual.as_posix().endswith(f"/{outputs.ASSETS}"):
        message = f"its links point to {usual}, as the build was moved; build again before loading"
        yield Problem(message, Place(next(iter(links.values()))), "warning")
        home = usual
    for link, file in links.items():
        name = file_name(link)
        place = Place(file, card=users.get(name))
        if folders.get(link) != home:
            yield Problem(f"the link `{link}` does not lead to {outputs.ASSETS}", place)
        elif name not in present:
            yield Problem(f"it links to {outputs.ASSETS}/{name}, which is missing", place)
        elif name not in users and file_digest(assets / name) != Path(name).stem:
            yield Problem("this file was changed after the build", Place(assets / name))


def _thumbnail_problems(file: Path) -> Iterator[Problem]:
    try:
        with Image.open(file) as picture:
            if (picture.format, picture.size) != ("PNG", THUMBNAIL_SIZE):
                yield Problem("the thumbnail is not a PNG of 256 x 256 pixels", Place(file))
            elif picture.convert("RGB").getcolors(1):
                yield Problem("the thumbnail is blank", Place(file))
    except UNREADABLE:
        yield Problem("the save's thumbnail is missing or damaged", Place(file))
