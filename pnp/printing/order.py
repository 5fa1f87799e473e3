"""One run of `pnp print`: choose the cards, make the files and note what is now on paper."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from pnp.commit.staging import staged
from pnp.errors import Place, Problem, failure
from pnp.files import digest, refuse_link
from pnp.ledger import Ledger, write_file
from pnp.parallel import OnProgress, no_progress
from pnp.printing import history
from pnp.printing.booklet import booklet_edge, make_booklet
from pnp.printing.calibration import calibration_pdf
from pnp.printing.cutter import make_cutter_files
from pnp.printing.faces import Faces
from pnp.printing.job import Job, Made
from pnp.printing.screentop import make_screentop_sheets
from pnp.printing.selection import every_copy, faces_shown, selected_copies
from pnp.printing.services import make_service_images
from pnp.printing.sheets import make_sheets
from pnp.printing.single import make_proof, make_single
from pnp.printing.tuck_box import make_tuck_boxes
from pnp.source.model import Project
from pnp.source.settings.printing import Format, PrintSettings

_FOLDER = "print"
_MAKERS: Mapping[Format, Callable[[Job], Made]] = {
    "sheets": make_sheets,
    "single": make_single,
    "proof": make_proof,
    "calibration": lambda job: Made(calibration_pdf(job.project, job.settings)),
    "game-crafter": make_service_images,
    "makeplayingcards": make_service_images,
    "screentop": make_screentop_sheets,
    "booklet": make_booklet,
    "tuck-box": make_tuck_boxes,
    "cutter": make_cutter_files,
}
_NOTED = ("sheets", "cutter")  # the formats that go in the print history
_NO_CARDS = ("calibration", "booklet")  # no selection applies to these
_NO_HISTORY = Problem(
    "no earlier print is noted, so every card counts as new; after printing a build's own PDF, "
    "run `pnp print --mark-printed`",
    severity="note",
)


@dataclass(frozen=True, slots=True)
class PrintReport:
    file: Path | None  # a file or a folder; None when there was nothing to print
    copies: int = 0
    discards: Sequence[str] = ()
    problems: Sequence[Problem] = ()
    is_noted: bool = False  # in the print history, so `undo` takes it back


class Order:
    def __init__(
        self,
        project: Project,
        settings: PrintSettings,
        output: Path,
        progress: OnProgress = no_progress,
    ) -> None:
        self._project = project
        self._settings = settings
        self._output = output
        self._progress = progress
        self._copies = selected_copies(project, settings)
        self._faces = Faces(project, progress)
        self._history_file = history.history_file(project)

    def make(self, record: bool = True) -> PrintReport:
        settings = self._settings
        if settings.format in _NO_CARDS:
            return self._write({})
        if settings.format == "tuck-box":  # it holds the unchanged cards too
            return replace(self._write(self._copies), copies=0)
        record = record and settings.format in _NOTED
        past = self._past() if record or settings.changed else None
        copies, discards = self._copies, []
        if past and settings.changed:
            difference = self._difference(past)
            copies, discards = difference.to_print, difference.discards
        report = PrintReport(None, discards=discards)
        if copies:
            number = f"changes-{past.prints + 1}" if past and settings.changed else ""
            report = self._write(copies, discards, number)
        if past and settings.changed and not past.languages.get(self._project.language):
            report = replace(report, problems=[*report.problems, _NO_HISTORY])
        if past and record and (copies or discards):
            self._record(past, report.file.name if report.file else "the cards to throw away")
            report = replace(report, is_noted=True)
        return report

    def mark_printed(self) -> PrintReport:
        self._record(self._past(), "the cards marked as printed")
        return PrintReport(self._history_file, sum(self._copies.values()), is_noted=True)

    def undo(self) -> str:
        """Take the last print out of the history, and say which it was. Its file stays."""
        past = self._past()
        if not past.steps:
            fix = "to forget every print, delete this file" if past.languages else "none is noted"
            raise failure(f"there is no print to undo; {fix}", Place(self._history_file))
        history.write_history(self._history_file, past.undone())
        return past.steps[-1].name

    def _past(self) -> history.History:
        file = self._history_file
        if not self._project.trusted:
            refuse_link(file.parent, file.name, "remove it, or add --trust if you trust it")
        return history.read_history(file)

    @cached_property
    def _now(self) -> dict[str, history.Printed]:
        """Every card. The chosen ones have the hashes of their drawings in colour."""
        stamps = self._faces.stamps(faces_shown(self._project, self._copies, self._settings))
        copies = every_copy(self._project)

        def drawing_hash(key: str | None) -> str:
            return stamps[key].name if key and key in stamps else ""

        return {
            card.key: history.Printed(
                card.key,
                card.name,
                copies[card.key],
                drawing_hash(card.key),
                drawing_hash(card.back_key),
            )
            for deck in self._project.decks
            for card in deck.cards
        }

    def _difference(self, past: history.History) -> history.Difference:
        old = past.languages.get(self._project.language, [])
        return history.compare(old, self._now, set(self._copies))

    def _record(self, past: history.History, name: str) -> None:
        updated = past.after(name, self._project.language, self._difference(past).afterwards)
        history.write_history(self._history_file, updated)

    def _write(
        self, copies: Mapping[str, int], discards: Sequence[str] = (), number: str = ""
    ) -> PrintReport:
        job = Job(self._project, self._settings, copies, self._faces, self._progress, discards)
        made, name = _MAKERS[self._settings.format](job), self._file_name(number)
        if isinstance(made.content, bytes):
            file = write_file(self._output, _FOLDER, f"{name}.pdf", made.content)
        else:
            with staged(self._output, self._progress) as staging:
                ledger = Ledger(staging, f"{_FOLDER}/{name}")
                for path, data in made.content.items():
                    ledger.add(path, data)
                ledger.commit()
            file = self._output / _FOLDER / name
        return PrintReport(file, sum(copies.values()), discards, made.problems)

    def _file_name(self, number: str) -> str:
        settings = self._settings
        kind, paper = settings.format, settings.paper.name.lower()
        if kind == "calibration":
            return f"calibration-{paper}-{settings.backs}"
        sides = "fronts" if settings.backs == "none" else settings.backs
        bleed = "outer-bleed" if settings.outer_bleed else "bleed" if settings.bleed else ""
        details = {
            "sheets": [paper, sides, bleed],
            "cutter": [kind, paper, sides],
            "booklet": [kind, paper, booklet_edge(settings)],
            "tuck-box": [kind, paper, "" if settings.sleeves == "none" else "sleeved"],
        }
        parts = [self._project.id, *details.get(kind, [kind])]
        if settings.low_ink or (settings.low_ink_backs and kind != "booklet"):
            parts.append("low-ink" if settings.low_ink else "low-ink-backs")
        parts += "" if kind in _NO_CARDS else self._selection_name(), number
        return "-".join(filter(None, parts))

    def _selection_name(self) -> str:
        """Each selection has its own file, as the last one may be waiting to be printed."""
        settings = self._settings
        if not (settings.deck or settings.card or settings.where):
            return ""
        decks = {key.partition("/")[0] for key in self._copies}
        if len(decks) == 1 and not (settings.card or settings.where):
            return f"only-{decks.pop()}"
        return f"selection-{digest(' '.join(self._copies).encode())[:6]}"
