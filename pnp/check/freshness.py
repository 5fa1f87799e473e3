"""Whether the build is whole, and was made from the source as it now stands."""

from collections.abc import Iterator

from pnp import __version__, outputs
from pnp.check.built import Built
from pnp.errors import Place, Problem
from pnp.files import file_digest, leaving_link
from pnp.manifest import read_manifest, source_file, source_name

_REBUILD = "run `pnp build` again"


def check_manifest(built: Built) -> Iterator[Problem]:
    place = Place(built.folder / outputs.MANIFEST)
    manifest = read_manifest(built.folder)
    if manifest is None:
        was_cut_short = (built.folder / outputs.STAGING).exists()
        cause = "the last build did not finish" if was_cut_short else "it is missing or damaged"
        yield Problem(f"{cause}; {_REBUILD}", place)
        return
    if manifest.game != built.project.id:
        yield Problem(f"this is a build of `{manifest.game}`, not `{built.project.id}`", place)
        return
    if manifest.pnp != __version__:
        yield Problem(f"pnp {manifest.pnp} made this build; {_REBUILD}", place, "warning")

    folder = built.project.folder
    read_now = (source_name(file, folder) for file in built.project.inputs if file.is_file())
    for name in sorted({*manifest.sources, *filter(None, read_now)}):
        file = source_file(name, folder)
        if not built.project.trusted and leaving_link(folder, name):
            message = f"it names `{name}`, which is outside the project; {_REBUILD}"
            yield Problem(message, place)
        elif not file.is_file() or file_digest(file) != manifest.sources.get(name):
            message = f"the build is older than its source: this file has changed; {_REBUILD}"
            yield Problem(message, Place(file))
    for path in manifest.files:
        if not (built.folder / path).is_file():
            yield Problem(f"this file is missing; {_REBUILD}", Place(built.folder / path))
