"""One run of `pnp print`: choose the cards, make the files and note what is now on paper."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from pnp.commit.staging import staged
from pnp.drawing.items import Drawing
from pnp.errors import Problem, raise_errors
from pnp.files import digest, refuse_link
from pnp.layout.engine import LayoutEngine
from pnp.ledger import Ledger, write_file
from pnp.parallel import OnProgress, no_progress, parallel_map
from pnp.printing import history
from pnp.printing.calibration import calibration_pdf
from pnp.printing.inspection import inspect
from pnp.printing.lettering import Lettering
from pnp.printing.low_ink import encode_in_grey
from pnp.printing.low_ink_deck import low_ink_deck
from pnp.printing.screentop import cells_csv, grid_note, plan_sheets, sheet_file
from pnp.printing.selection import every_copy, faces_shown, selected_copies
from pnp.printing.services import quantities_csv, service_image
from pnp.printing.sheets import sheets_pdf
from pnp.printing.single import USUAL_BLEED, proof_pdf, single_pdf
from pnp.render.artwork import encode_for_print
from pnp.render.stamp import Stamp, compile_drawing
from pnp.source.model import Project
from pnp.source.settings.printing import PrintSettings, Service

_FOLDER = "print"
_NO_HISTORY = Problem(
    "no earlier print is noted, so every card counts as new; after printing a build's own PDF, "
    "run `pnp print --mark-printed`",
    severity="note",
)


@dataclass(frozen=True, slots=True)
class PrintReport:
    file: Path | None  # None when there was nothing to print
    copies: int = 0
    discards: Sequence[str] = ()
    problems: Sequence[Problem] = ()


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
        self._history_file = history.history_file(project)

    def make(self, record: bool = True) -> PrintReport:
        settings = self._settings
        if settings.format == "calibration":
            name = f"calibration-{settings.paper.name.lower()}-{settings.backs}.pdf"
            pdf = calibration_pdf(self._project, settings)
            return PrintReport(write_file(self._output, _FOLDER, name, pdf))
        record = record and settings.format == "sheets"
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
            self._record(past)
        return report

    def mark_printed(self) -> PrintReport:
        self._record(self._past())
        return PrintReport(self._history_file, sum(self._copies.values()))

    def _past(self) -> history.History:
        file = self._history_file
        if not self._project.trusted:
            refuse_link(file.parent, file.name, "remove it, or add --trust if you trust it")
        return history.read_history(file)

    @cached_property
    def _drawings(self) -> dict[str, Drawing]:
        """The chosen cards and their backs, in colour."""
        return self._lay_out(self._with_backs(self._copies), LayoutEngine(self._project))

    @cached_property
    def _stamps(self) -> dict[str, Stamp]:
        return {key: compile_drawing(drawing) for key, drawing in self._drawings.items()}

    def _with_backs(self, copies: Mapping[str, int]) -> list[str]:
        return faces_shown(self._project, copies, self._settings)

    def _lay_out(self, keys: Iterable[str], engine: LayoutEngine) -> dict[str, Drawing]:
        keys = list(keys)
        drawings = {}
        for done, key in enumerate(keys, 1):
            drawings[key] = engine.drawing_of(key)
            self._progress("Laying out cards", done, len(keys))
        raise_errors(problem for drawing in drawings.values() for problem in drawing.problems)
        return drawings

    def _difference(self, past: history.History) -> history.Difference:
        def drawing_hash(key: str | None) -> str:
            return self._stamps[key].name if key and key in self._stamps else ""

        copies = every_copy(self._project)
        now = {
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
        old = past.languages.get(self._project.language, [])
        return history.compare(old, now, set(self._copies))

    def _record(self, past: history.History) -> None:
        languages = {**past.languages, self._project.language: self._difference(past).afterwards}
        updated = history.History(prints=past.prints + 1, languages=languages)
        history.write_history(self._history_file, updated)

    def _write(
        self, copies: Mapping[str, int], discards: Sequence[str], number: str
    ) -> PrintReport:
        settings = self._settings
        keys = self._with_backs(copies)
        if settings.low_ink:
            drawings = self._in_low_ink(keys)
            stamps = {key: compile_drawing(drawing) for key, drawing in drawings.items()}
        else:
            drawings = {key: self._drawings[key] for key in keys}
            stamps = self._stamps
        for_art = (credit for drawing in drawings.values() for credit in drawing.credits)
        project = self._project
        credits = tuple(dict.fromkeys((*project.credits, *for_art)))
        warnings = {
            card.key: [*drawings[card.key].problems]
            + (
                inspect(card, drawings[card.key])
                if settings.format not in ("sheets", "screentop")
                else []
            )
            for _, card in project.faces()
            if card.key in drawings
        }
        name = self._file_name(number)
        if settings.format == "game-crafter" or settings.format == "makeplayingcards":
            file = self._write_images(name, settings.format, credits, copies, stamps)
        elif settings.format == "screentop":
            sheets = plan_sheets(project, keys)
            jobs = [(sheet, [stamps[face.key] for face in sheet.faces]) for sheet in sheets]
            files = dict(parallel_map(sheet_file, jobs))
            named = dict(zip(files, sheets, strict=True))
            files |= {
                "grid.txt": grid_note(project, named),
                "cards.csv": cells_csv(project, copies, named),
            }
            if credits:
                files["credits.txt"] = "\n".join((*credits, "")).encode()
            with staged(self._output, self._progress) as staging:
                ledger = Ledger(staging, f"{_FOLDER}/{name}")
                for path, data in files.items():
                    ledger.add(path, data)
                ledger.commit()
            file = self._output / _FOLDER / name
        else:
            encoder = encode_in_grey if settings.low_ink else encode_for_print
            if settings.format == "proof":
                pdf = proof_pdf(project, drawings, stamps, warnings, encoder)
            elif settings.format == "single":
                bleed = settings.bleed if "bleed" in settings.model_fields_set else USUAL_BLEED
                pdf = single_pdf(project, stamps, copies, bleed, settings.backs != "none", encoder)
            else:
                pdf = sheets_pdf(
                    project,
                    stamps,
                    copies,
                    settings,
                    discards=discards,
                    credits=credits,
                    encoder=encoder,
                )
            file = write_file(self._output, _FOLDER, f"{name}.pdf", pdf)
        problems = [problem for each in warnings.values() for problem in each]
        return PrintReport(file, sum(copies.values()), discards, problems)

    def _in_low_ink(self, keys: Sequence[str]) -> dict[str, Drawing]:
        """Whole decks are compared, so that a card comes out the same in any selection."""
        engine, lettering = LayoutEngine(self._project, low_ink=True), Lettering(self._project)
        colour_engine = LayoutEngine(self._project)
        drawings: dict[str, Drawing] = {}
        for deck in self._project.decks:
            fronts = [card.key for card in deck.cards]
            if set(fronts).isdisjoint(keys):
                continue
            others = self._lay_out(
                (key for key in fronts if key not in self._stamps), colour_engine
            )
            stamps = self._stamps | {key: compile_drawing(each) for key, each in others.items()}
            colour_hashes = {key: stamps[key].name for key in fronts}
            backs = [back.key for back in deck.backs if back.key in keys]
            drawings |= low_ink_deck(
                deck, self._lay_out(fronts + backs, engine), colour_hashes, lettering
            )
        return {key: drawings[key] for key in keys}

    def _file_name(self, number: str) -> str:
        settings = self._settings
        parts = [self._project.id, settings.format]
        if settings.format == "sheets":
            sides = "fronts" if settings.backs == "none" else settings.backs
            parts[1:] = settings.paper.name.lower(), sides, "bleed" if settings.bleed else ""
        parts += "low-ink" if settings.low_ink else "", self._selection_name(), number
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

    def _write_images(
        self,
        name: str,
        service: Service,
        credits: Sequence[str],
        copies: Mapping[str, int],
        stamps: Mapping[str, Stamp],
    ) -> Path:
        keys = self._with_backs(copies)
        jobs = [(service, stamps[key], key not in copies) for key in keys]
        lists = {
            "quantities.csv": quantities_csv(self._project, copies, self._settings.backs != "none")
        }
        if credits:
            lists["credits.txt"] = "\n".join((*credits, "")).encode()
        with staged(self._output, self._progress) as staging:
            ledger = Ledger(staging, f"{_FOLDER}/{name}")
            for done, png in enumerate(parallel_map(service_image, jobs)):
                ledger.add(f"{keys[done]}.png", png)
                self._progress("Drawing cards", done + 1, len(keys))
            for path, data in lists.items():
                ledger.add(path, data)
            ledger.commit()
        return self._output / _FOLDER / name
