"""From a rules file's text to code and data, with as little work as the last edit calls for.

Most cells are only data to the rules, and so are the rules' own texts."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pnp.errors import Place, failure
from pnp.rules.language.checking.cards import CellReader
from pnp.rules.language.checking.whole import Check, Checked, check
from pnp.rules.language.faults import Mistake
from pnp.rules.language.generating.building import Built, Sources
from pnp.rules.language.generating.shapes import Shape
from pnp.source.model import Project


class _Compiled(NamedTuple):
    given: object  # all that was checked, but for the cards
    check: Check
    shape: Shape
    sources: Sources


_latest: _Compiled | None = None


def compile_rules(
    text: str,
    file: Path,
    project: Project,
    cells: CellReader,
    words: Mapping[str, str],
    exposed: Mapping[str, Sequence[str]],
) -> tuple[Built, Checked]:
    """`words` translates the file's texts. Raises PnpError."""
    global _latest
    last, given = _latest, (text, file, list(words.items()), repr(exposed))
    if last and last.given == given and (checked := last.check.again(project, cells)):
        return Built(checked.data | last.sources.data, last.sources), checked
    done, checked = check(text, file, project, cells, words, exposed)
    shape = Shape(program := done.checker.program)
    try:
        sources = last.sources if last and shape.matches(last.shape) else Sources(program)
    except Mistake as mistake:
        raise failure(mistake.message, Place(file, mistake.line or 1)) from None
    _latest = _Compiled(given, done, shape, sources)
    return Built(checked.data | sources.data, sources), checked
