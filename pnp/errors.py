"""Problems in a user's files, each with its place and its fix."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True, slots=True)
class Place:
    """Where a problem is. Lines are a text file's, rows a spreadsheet's; both count from 1."""

    file: Path | None = None
    line: int | None = None
    sheet: str | None = None
    row: int | None = None
    column: str | None = None
    card: str | None = None  # "<deck>/<id>"

    def __str__(self) -> str:
        parts = (
            self.file and short_path(self.file),
            self.sheet and f"sheet `{self.sheet}`",
            self.line and f"line {self.line}",
            self.row and f"row {self.row}",
            self.column and f"column `{self.column}`",
            self.card and f"card {self.card}",
        )
        return ", ".join(part for part in parts if part)


NOWHERE = Place()


@dataclass(frozen=True, slots=True)
class Problem:
    """Something to tell the user. The message says what is wrong and how to fix it."""

    message: str
    place: Place = NOWHERE
    severity: Severity = "error"

    def __str__(self) -> str:
        where = str(self.place)
        return f"{where}: {self.message}" if where else self.message


class PnpError(Exception):
    """Bad input. Holds every problem found, so that they can be fixed in one go."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def failure(message: str, place: Place = NOWHERE) -> PnpError:
    """An error of one problem, for the caller to raise."""
    return PnpError(Problem(message, place))


def raise_errors(problems: Iterable[Problem]) -> None:
    """Raise the errors among `problems` all at once; warnings and notes pass."""
    errors = [problem for problem in dict.fromkeys(problems) if problem.severity == "error"]
    if errors:
        raise PnpError(*errors)


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The near miss of `word` as "; did you mean `x`?", or nothing."""
    from difflib import get_close_matches

    folded = {choice.casefold(): choice for choice in choices}
    near = get_close_matches(word.casefold(), folded, n=1, cutoff=0.6)
    return f"; did you mean `{folded[near[0]]}`?" if near else ""


def short_path(path: Path) -> str:
    """A path as the user would type it from the current folder."""
    try:
        return str(path.relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)


def problem_of(error: OSError) -> Problem:
    """What the system's refusal means to a user."""
    import errno

    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        message = "the disk is full; free some space and try again"
    elif error.errno == errno.EFBIG:
        message = "file too large for this disk, or for a limit set on pnp; write to another disk"
    elif isinstance(error, PermissionError):
        message = "access was denied; close any program that has it open, or check its permissions"
    else:
        message = f"{(error.strerror or str(error)).lower()}; check the path and try again"
    name = error.filename2 or error.filename
    return Problem(message, Place(Path(name) if isinstance(name, str | Path) else None))
