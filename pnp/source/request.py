"""What the user asked to read. Light to import, so that a build with nothing to do is quick."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Request:
    game: str  # a bundled game's name, a project folder or file, a card list or a link
    trust: bool = False
    language: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None  # 0 for none
    all_rows: bool = False
    column: tuple[str, ...] = ()  # each ROLE=COLUMN
    plain_text: bool = False
    download_pictures: bool = False
