"""Keeping each game as a record, and stepping through one."""

import json
from datetime import datetime
from itertools import count
from pathlib import Path

from pnp.files import write_atomically
from pnp.web.play.game import Data
from pnp.web.play.messages import Refusal
from pnp.web.play.refereed import RefereedGame
from pnp.web.play.sitting import KeptRecord, Sitting, prepare_folder, record_file

_LISTED = 30


class Records:
    def __init__(self, folder: Path, sitting: Sitting) -> None:
        self._folder, self._sitting = folder, sitting
        self._match: object = None
        self._is_behind = False
        self._unwritten: dict[str, tuple[KeptRecord, str]] = {}

    def continue_with(self, game: RefereedGame) -> None:
        """`game` has been resumed, so it is the game that the last record is of."""
        self._match = game.match

    def follow(self, game: RefereedGame) -> None:
        sitting = self._sitting
        if game.match != self._match:
            self._match, sitting.is_recording = game.match, False
        if game.moves and not sitting.is_recording:
            sitting.records.append(self._new(game))
            sitting.is_recording = True
        if sitting.is_recording:
            record = sitting.records[-1]
            if (record.result, record.moves) != (game.result, game.moves):
                record.result, record.moves, self._is_behind = game.result, game.moves, True

    def copy_from(self, game: RefereedGame) -> None:
        """This takes a moment, so it waits until the pages have the move."""
        if self._is_behind and (text := game.record()):
            record = self._sitting.records[-1]
            self._unwritten[record.file] = record, text
        self._is_behind = False

    def _new(self, game: RefereedGame) -> KeptRecord:
        now, taken = datetime.now(), {record.file for record in self._sitting.records}
        started = f"{now:%d %b %H:%M}"
        files = (f"{now:%Y-%m-%d}-game-{number}.json" for number in count(1))
        records = (KeptRecord(file=file, started=started, seats=game.seats) for file in files)
        return next(
            record
            for record in records
            if record.file not in taken and not record_file(self._folder, record).exists()
        )

    def write(self) -> None:
        prepare_folder(self._folder)
        for record, text in self._unwritten.values():
            write_atomically(record_file(self._folder, record), f"{text}\n".encode())
        self._unwritten.clear()

    def open_to(self, is_host: bool, is_over: bool) -> dict[int, KeptRecord]:
        """By number. The game in progress is open to nobody, and earlier games to the host alone,
        as other people may have sat in a seat then."""
        sitting = self._sitting
        records = list(enumerate(sitting.records))
        current = [records.pop()] if sitting.is_recording else []
        return dict((records[-_LISTED:] if is_host else []) + (current if is_over else []))

    def listed(self, is_host: bool, is_over: bool) -> list[Data]:
        records = reversed(self.open_to(is_host, is_over).items())
        return [{"number": number, **record.model_dump()} for number, record in records]

    def text(self, record: KeptRecord) -> str:
        if record.file in self._unwritten:
            return self._unwritten[record.file][1]
        try:
            return json.dumps(json.loads(record_file(self._folder, record).read_bytes()))
        except (OSError, ValueError):
            raise Refusal("That record's file is gone or damaged.") from None
