"""Gangs: those that the pool names, those that players list in files, and their limits."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

from pydantic import AliasChoices, Field, field_validator

from pnp.gamekit import (
    Deck,
    Document,
    Place,
    PnpError,
    Problem,
    Project,
    Settings,
    failure,
    find_file,
    raise_errors,
    read_document,
    rule_cells,
    slug,
    suggestion,
)
from pnp.games.gang_fight.pool import Recruit, Spelt, source_name
from pnp.games.gang_fight.settings import SMALLEST_GANG, Limits

FOLDER = "gangs"
FORMAT = 1
MOST_FILES = 50
LARGEST_GANG = 200
PLAIN_COLOUR = "#8a7355"

_SWAPS_A_MEMBER = 10
_ENDINGS = (".yaml", ".yml", ".yaml.txt", ".yml.txt")  # Notepad adds .txt unasked
_COUNTED = re.compile(r"(\d{1,6}) ?[x×*]? (.+)|(.+?) \(?[x×*]? ?(\d{1,6})\)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Gang:
    id: str
    name: str
    colour: str
    style: str
    members: tuple[Recruit, ...]  # once for each copy
    place: Place
    is_custom: bool = False

    @property
    def points(self) -> int:
        return sum(member.points for member in self.members)

    @property
    def is_playable(self) -> bool:
        """Whether the rules can run it, whatever limits it breaks."""
        has_hero = any(member.hero for member in self.members)
        return has_hero and SMALLEST_GANG <= len(self.members) <= LARGEST_GANG

    def counts(self) -> list[tuple[Recruit, int]]:
        """Each distinct member, with its copies."""
        distinct = {member.card.id: member for member in self.members}
        copies = Counter(member.card.id for member in self.members)
        return [(member, copies[card_id]) for card_id, member in distinct.items()]

    def fighters(self) -> list[Spelt]:
        """For a record, where a second copy of `runt` is `runt#2`."""
        return [
            member.fighter | ({"id": f"{member.card.id}#{copy}"} if copy > 1 else {})
            for member, copies in self.counts()
            for copy in range(1, copies + 1)
        ]


class GangFile(Settings):
    format: str | None = None
    name: str | None = Field(None, max_length=60)
    colour: str | None = Field(None, validation_alias=AliasChoices("colour", "color"))
    style: str | None = None
    fighters: Any

    @field_validator("colour")
    @classmethod
    def _is_hex(cls, colour: str | None) -> str | None:
        if colour and not re.fullmatch("#[0-9a-fA-F]{6}", colour):
            raise ValueError("write a colour in hexadecimal, such as #b07d1e")
        return colour


def house_gangs(deck: Deck, pool: Sequence[Recruit]) -> list[Gang]:
    """The gangs of the `gangs` deck. Each is all the fighters whose row names it."""
    gangs = []
    for card in deck.cards:
        cells = {header.casefold(): cell for header, cell in card.fields.items()}
        source = {header.casefold(): cell for header, cell in rule_cells(card).items()}
        names = (card.id, slug(source_name(card)))
        members = [each for each in pool if each.gang and slug(each.gang) in names]
        gangs.append(
            Gang(
                card.id,
                card.name,
                source.get("colour") or source.get("color") or PLAIN_COLOUR,
                cells.get("style", ""),
                tuple(member for member in members for _ in range(member.card.copies)),
                card.place,
            )
        )
    enlisted = {member.card.id for gang in gangs for member in gang.members}
    raise_errors(
        Problem(
            f"there is no gang `{each.gang}`; add it to the `{deck.id}` deck, or leave the cell "
            f"empty{suggestion(each.gang, [gang.name for gang in gangs])}",
            replace(each.card.place, column="Gang"),
        )
        for each in pool
        if each.gang and each.card.id not in enlisted
    )
    return gangs


def gang_files(project: Project) -> tuple[list[Path], list[Problem]]:
    """The files in the gangs folder, and a warning for each that is not read."""
    folder = project.folder / FOLDER
    entries = sorted(folder.iterdir()) if folder.is_dir() else []
    entries = [each for each in entries if not each.name.startswith((".", "~", "#"))]
    files = [each for each in entries if each.name.lower().endswith(_ENDINGS) and each.is_file()]
    if len(files) > MOST_FILES:
        raise failure(f"there are more than {MOST_FILES} gangs here; move some out", Place(folder))
    for file in files:
        find_file(project, f"{FOLDER}/{file.name}", Place(file))  # refuses a link that leaves
    return files, [
        Problem("this is not read as a gang; end its name in .yaml", Place(each), "warning")
        for each in entries
        if each not in files and each.suffix.lower() in ("", ".txt", ".csv", ".json")
        if each.is_file()
    ]


def custom_gangs(
    files: Sequence[Path], pool: Sequence[Recruit], house: Sequence[Gang], limits: Limits
) -> list[Gang]:
    gangs, problems = list(house), list[Problem]()
    for file in files:
        try:
            gang = _read_gang(read_document(file), pool)
        except PnpError as error:
            problems += error.problems
            continue
        if any(slug(gang.name) == slug(other.name) or gang.id == other.id for other in gangs):
            message = f"there is already a gang called {gang.name}; give this one another `name`"
            problems.append(Problem(message, gang.place))
        gangs.append(gang)
    if problems:  # the checker will not get as far as the limits, so name those now too
        raise PnpError(*problems, *(each for gang in gangs for each in broken(gang, limits)))
    return gangs[len(house) :]


def _read_gang(document: Document, pool: Sequence[Recruit]) -> Gang:
    document.check_format(FORMAT)
    if not isinstance(document.get("fighters"), list | dict):
        raise failure(
            "a gang file needs the line `fighters:`, then a line such as `- Runt` for each fighter",
            document.place("fighters"),
        )
    written = document.section(GangFile)
    by_name: dict[str, list[Recruit]] = {}
    for recruit in pool:
        for key in {slug(source_name(recruit.card)), slug(recruit.card.id)}:
            by_name.setdefault(key, []).append(recruit)
    for recruit in pool:  # a translated name serves too, unless it is another's own
        by_name.setdefault(slug(recruit.card.name), [recruit])
    members: list[Recruit] = []
    problems: list[Problem] = []
    for address, entry in _entries(written.fighters):
        place = document.place("fighters", address)
        try:
            members += _members(entry, by_name, place)
        except PnpError as error:
            problems += error.problems
        if len(members) + len(problems) > LARGEST_GANG:
            raise failure(f"this lists more than {LARGEST_GANG} fighters; remove some", place)
    raise_errors(problems)
    typed = written.name or document.file.name.partition(".")[0]
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    colour, style = written.colour or PLAIN_COLOUR, written.style or ""
    place = document.place("fighters")
    return Gang(slug(name, "gang"), name, colour, style, tuple(members), place, is_custom=True)


def _entries(fighters: list[Any] | dict[str, Any]) -> list[tuple[str | int, Any]]:
    if isinstance(fighters, dict):
        return [(name, {name: copies}) for name, copies in fighters.items()]
    return [(at, entry) for at, entry in enumerate(fighters) if entry is not None]


def _members(entry: Any, by_name: dict[str, list[Recruit]], place: Place) -> list[Recruit]:
    """The fighters of one line: `Runt`, `2 x Runt`, `Runt x2` or `Runt: 2`."""
    name, copies = entry, "1"
    if isinstance(entry, dict) and len(entry) == 1:
        ((name, copies),) = entry.items()
    elif isinstance(entry, str) and slug(entry) not in by_name:
        counted = _COUNTED.fullmatch(" ".join(entry[:200].split()))
        if counted:
            name, copies = counted[2] or counted[3], counted[1] or counted[4]
    copies = str(copies or "1")
    if not isinstance(name, str) or not re.fullmatch("[0-9]{1,6}", copies):
        raise failure("write one fighter a line, like `- Runt` or `- 2 x Runt`", place)
    found = by_name.get(slug(name), [])
    if not found:
        names = [each.card.name for recruits in by_name.values() for each in recruits]
        raise failure(f"the pool has no fighter `{name}`{suggestion(name, names)}", place)
    if len(found) > 1:
        ids = " or ".join(f"`{each.card.id}`" for each in found)
        raise failure(f"several fighters are called `{name}`; write {ids}", place)
    return found * min(int(copies), LARGEST_GANG + 1)


def broken(gang: Gang, limits: Limits) -> Iterator[Problem]:
    """A problem for each deck-building limit that the gang breaks."""

    def problem(limit: str, fact: str, allowed: object, fix: str) -> Problem:
        message = f"{gang.name} breaks the {limit} limit: it has {fact}, and the limit is {allowed}"
        return Problem(f"{message}; {fix}", gang.place)

    size = len(gang.members)
    if not limits.size.holds(size):
        short = limits.size.least - size
        fix = f"add {short}" if short > 0 else f"remove {size - limits.size.most}"
        yield problem("size", f"{size} fighter{'s' * (size != 1)}", limits.size, fix)
    heroes = [member.card.name for member in gang.members if member.hero]
    if not limits.heroes.holds(len(heroes)):
        short = limits.heroes.least - len(heroes)
        fix = f"add {short}" if short > 0 else f"remove {len(heroes) - limits.heroes.most}"
        named = f" ({', '.join(heroes)})" if heroes else ""
        fact = f"{len(heroes)} hero{'es' * (len(heroes) != 1)}{named}"
        yield problem("heroes", fact, limits.heroes, fix)
    for member, copies in gang.counts():
        if copies > limits.copies:
            fact = f"{copies} copies of {member.card.name}"
            yield problem("copies", fact, limits.copies, f"remove {copies - limits.copies}")
    if gang.points > limits.points:
        fix = f"save {gang.points - limits.points} with cheaper fighters"
        yield problem("points", f"{gang.points} points", limits.points, fix)


def random_gang(start: Gang, pool: Sequence[Recruit], limits: Limits, chance: Random) -> Gang:
    """`start` after many random swaps, none of which breaks a limit that held before it."""
    members = list(start.members)
    copies = Counter(member.card.id for member in members)
    points, heroes = start.points, sum(member.hero for member in members)
    for newcomer in chance.choices(pool, k=_SWAPS_A_MEMBER * len(members)):
        at = chance.randrange(len(members))
        leaver = members[at]
        new_points = points + newcomer.points - leaver.points
        new_heroes = heroes + newcomer.hero - leaver.hero
        if (
            copies[newcomer.card.id] < limits.copies
            and new_points <= max(points, limits.points)
            and (new_heroes == heroes or limits.heroes.holds(new_heroes))
        ):
            members[at], points, heroes = newcomer, new_points, new_heroes
            copies[newcomer.card.id] += 1
            copies[leaver.card.id] -= 1
    return replace(start, members=tuple(members))
