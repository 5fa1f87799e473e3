"""The cards of a Tabletop Simulator save or Saved Object, cut from sheets on this computer."""

import io
import os
import re
import sys
import warnings
from collections import Counter
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from PIL import Image

from pnp.errors import Place, Problem, failure
from pnp.source.finished.measuring import FinishedCard, size_of_shape
from pnp.source.formats.tts_files import data_folders, is_local, local_path
from pnp.source.formats.tts_saves import DECKS, State, objects_in, read_save
from pnp.source.picture_cache import keep_picture

_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
# Steam has moved its pictures, and TTS files them under the new address.
_OLD_CLOUD = re.compile(r"https?://cloud-3\.steamusercontent\.com")
_NEW_CLOUD = "https://steamusercontent-a.akamaihd.net"
_BBCODE = re.compile(r"\[(?:-|/?[bisu]|/?su[bp]|[0-9a-fA-F]{6})\]|\u200b")

Cell = tuple[str, int, int, int]  # a link, its columns and rows, and a slot


class SavedCards:
    def __init__(self, file: Path, trusted: bool) -> None:
        self._file, self._trusted = file, trusted
        self._cut: dict[Cell, tuple[str, tuple[int, int]]] = {}
        self.inputs: list[Path] = [file]
        self.problems: list[Problem] = []

    def cards(self) -> list[FinishedCard]:
        listed = Counter(self._listed(read_save(self._file)))
        cells = {cell for _, _, face, back in listed for cell in (face, back)}
        missing = [
            link
            for link in sorted({cell[0] for cell in cells})
            if link and not self._cut_up(link, cells)
        ]
        cards: dict[tuple[str, str, str], FinishedCard] = {}
        for (deck, name, face, back), copies in listed.items():
            if face in self._cut:
                picture, pixels = self._cut[face]
                reverse = self._cut.get(back, ("",))[0]
                card = FinishedCard(
                    deck,
                    name or f"Card {len(cards) + 1}",
                    picture,
                    size_of_shape(pixels),
                    reverse,
                    0,
                )
                card = cards.get((deck, picture, reverse), card)
                cards[deck, picture, reverse] = replace(card, copies=card.copies + copies)
        advice = "load the game once in Tabletop Simulator, which keeps a copy of each"
        if any(map(is_local, missing)) and not self._trusted:
            advice += "; for files outside the save's folder, add --trust"
        lost = (
            missing
            and f"{len(missing)} of its pictures are not on this computer, "
            f"such as `{missing[0][:120]}`; {advice}"
        )
        if not cards:
            raise failure(
                lost or "this Tabletop Simulator save has no custom cards; name another",
                Place(self._file),
            )
        if lost:
            left_out = listed.total() - sum(card.copies for card in cards.values())
            message = f"{lost}. Cards left out: {left_out}"
            self.problems.append(Problem(message, Place(self._file), "warning"))
        return list(cards.values())

    def _listed(self, save: State) -> list[tuple[str, str, Cell, Cell]]:
        found = []
        for state, holder in objects_in(save):
            in_deck = holder if holder and holder.get("Name") in DECKS else {}
            ids = [state.get("CardID")]
            if state.get("Name") in DECKS:  # old saves list the ids alone
                ids = [] if state.get("ContainedObjects") else state.get("DeckIDs") or []
                in_deck = state
            for card_id in (each for each in ids if isinstance(each, int)):
                if sheet := _sheet_of(card_id, state, in_deck):
                    grid = [_count(sheet.get("NumWidth"), 10), _count(sheet.get("NumHeight"), 7)]
                    cell = (grid[0], grid[1], card_id % 100)
                    face = (str(sheet.get("FaceURL") or "").strip(), *cell)
                    link = str(sheet.get("BackURL") or "").strip()
                    back = (link, *cell) if sheet.get("UniqueBack") else (link, 1, 1, 0)
                    name = "" if state is in_deck else _name(state)
                    found.append((_name(in_deck) or "Cards", name, face, back))
        return found

    def _cut_up(self, link: str, cells: set[Cell]) -> bool:
        if (file := self._locate(link)) is None:
            return False
        self.inputs.append(file)
        try:
            with warnings.catch_warnings(action="ignore"), Image.open(file) as opened:
                sheet = opened.convert("RGBA" if opened.has_transparency_data else "RGB")
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            return False
        for cell in (each for each in cells if each[0] == link and each[3] < each[1] * each[2]):
            _, columns, rows, slot = cell
            width, height = sheet.width / columns, sheet.height / rows
            left, top = round(slot % columns * width), round(slot // columns * height)
            size = max(1, int(width)), max(1, int(height))
            stream = io.BytesIO()
            sheet.crop((left, top, left + size[0], top + size[1])).save(
                stream, "PNG", compress_level=1
            )
            self._cut[cell] = keep_picture(stream.getvalue(), ".png"), size
        return True

    @cached_property
    def _homes(self) -> list[Path]:
        """TTS's data folders: that which holds the save, and the usual ones."""
        own = [folder for folder in self._file.parents if (folder / "Mods" / "Images").is_dir()]
        return [*own[:1], *data_folders(sys.platform, Path.home(), os.environ)]

    def _locate(self, link: str) -> Path | None:
        link = re.sub(r"^\{\w+\}", "", link)  # such as {verifycache}
        names = [
            re.sub("[^A-Za-z0-9]", "", each)[:240]
            for each in (link, _OLD_CLOUD.sub(_NEW_CLOUD, link))
        ]
        places = [
            home / "Mods/Images" / f"{name}{suffix}"
            for home in self._homes
            for name in names
            for suffix in _SUFFIXES
        ]
        folder = self._file.parent
        if is_local(link) and "\0" not in link:
            path = local_path(link, self._file)
            places += [
                folder / path.name,
                *([] if str(path).startswith(("//", "\\\\")) else [path]),
            ]
        allowed = [folder.parent if folder.name == "objects" else folder, *self._homes]
        for place in filter(os.path.isfile, places):
            if self._trusted or any(
                place.resolve().is_relative_to(each.resolve()) for each in allowed
            ):
                return place
        return None


def _sheet_of(card_id: int, card: State, deck: State) -> State | None:
    """Outside a deck, TTS may have left a card's only sheet under an old key."""
    own, shared = (each.get("CustomDeck") for each in (card, deck))
    key = str(card_id // 100)
    found = shared.get(key) if isinstance(shared, dict) else None
    if not found and isinstance(own, dict):
        found = own.get(key) or (next(iter(own.values())) if len(own) == 1 else None)
    return found if isinstance(found, dict) else None


def _count(value: Any, usual: int) -> int:
    return value if isinstance(value, int) and 0 < value <= 100 else usual


def _name(state: State) -> str:
    return " ".join(_BBCODE.sub("", str(state.get("Nickname") or "")).split())[:200]
