"""The workshop folder: a checked build, made ready to upload."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pnp import outputs
from pnp.commit.staging import staged
from pnp.errors import Place, Problem, failure, raise_errors
from pnp.ledger import Ledger
from pnp.manifest import Manifest, finished_build
from pnp.render.png import encode_png
from pnp.simtable.picture import THUMBNAIL
from pnp.source.model import Project
from pnp.source.settings.workshop import WorkshopSettings
from pnp.table.base.own_part import own_part
from pnp.table.links import file_link, file_name, is_local, links_in, relink, script_texts
from pnp.table.reading import State, read_save
from pnp.table.save import encode
from pnp.workshop import texts
from pnp.workshop.cover import PIXELS, cover
from pnp.workshop.editions import History, changes_between, edition_of, read_history
from pnp.workshop.previews import previews, steam_jpeg

WORKSHOP = "workshop"
STEPS = "steps.txt"
_HISTORY = ".published"
_LOCAL_PATH = re.compile(
    r"""file:/+[^\s"'<>]+|\b[a-z]:[\\/]+Users\b[^\s"'<>]*|(?<=["'])/(home|Users)/\w+""", re.I
)


@dataclass(frozen=True, slots=True)
class Published:
    folder: Path
    assets: Path
    links: tuple[str, ...]
    new_assets: tuple[str, ...]
    changes: tuple[str, ...] | None  # None the first time
    problems: tuple[Problem, ...]  # warnings


def publish(project: Project, folder: Path, settings: WorkshopSettings) -> Published:
    """Write the workshop folder from the build in `folder`."""
    with staged(folder) as staging:
        return _publish(project, staging.folder, settings, Ledger(staging, WORKSHOP))


def note_upload(folder: Path) -> None:
    """The next change note starts from what the workshop folder holds now."""
    with staged(folder) as staging:
        ledger = Ledger(staging, WORKSHOP)
        if (latest := read_history(ledger.file(_HISTORY)).latest) is None:
            message = "nothing is published here yet; run `pnp publish` first"
            raise failure(message, Place(ledger.folder))
        ledger.add(_HISTORY, History(latest=latest, previous=latest).model_dump_json().encode())
        ledger.commit("move it away, and publish again", keep_others=True)


def _publish(
    project: Project, folder: Path, settings: WorkshopSettings, ledger: Ledger
) -> Published:
    manifest = finished_build(folder)
    target = ledger.folder
    assets = target / "assets"
    save = read_save(folder / outputs.save(project.id))
    problems = list(_local_paths(project, save, settings))
    raise_errors(problems)
    others = [link for link in links_in(save) if file_name(link) not in manifest.assets]
    if settings.base_url and (local := next(filter(is_local, others), None)):
        message = f"the base links to local files, such as `{local}`; use Upload All in TTS on it"
        problems.append(Problem(message, project.document.place("table", "base"), "warning"))

    history = read_history(ledger.file(_HISTORY))
    edition = edition_of(project, manifest, save)
    changes = tuple(changes_between(history.latest, edition)) if history.latest else None
    if edition != history.latest:
        history = History(latest=edition, previous=history.previous or history.latest)
    noted = list(changes_between(history.previous, edition)) if history.previous else []

    picture, drawing = cover(project, folder)
    problems += drawing.problems
    credits = list(dict.fromkeys((*project.credits, *manifest.credits, *drawing.credits)))
    about = (settings.description or project.description).strip()
    description, was_cut = texts.description(project, about, credits)
    if was_cut or texts.title_of(project) != " ".join(project.title.split()):
        message = "Steam's limits cut the title or the description; shorten it in the project file"
        problems.append(Problem(message, Place(target / "description.txt"), "warning"))
    unchanged = "No changes" if history.previous else "First release"
    archive = f"{project.id}-print-and-play.zip"
    steps = texts.render(
        STEPS,
        game=project,
        title=texts.title_of(project),
        base_url=settings.base_url,
        archive=archive,
    )
    pictures = previews(project, folder, own_part(save, manifest.assets), settings.previews)
    relink(
        save,
        lambda name: settings.base_url + name if settings.base_url else file_link(assets / name),
        manifest.assets,
    )
    files = {
        **{f"previews/{name}": data for name, data in pictures.items()},
        archive: _print_and_play(project, folder, manifest, credits),
        "description.txt": description.encode("utf-8"),
        "changes.txt": texts.change_note(project.version, noted or [unchanged]).encode("utf-8"),
        STEPS: steps.encode("utf-8"),
        "cover.jpg": steam_jpeg(picture),
        f"{project.id}.png": encode_png(picture.reduce(PIXELS // THUMBNAIL), dpi=72),
        f"{project.id}.json": encode(save),
        _HISTORY: history.model_dump_json().encode("utf-8"),
    }
    links = tuple(links_in(save, manifest.assets))
    added = ledger.add_assets(map(file_name, links), folder / outputs.ASSETS, assets.name)
    for path, data in files.items():
        ledger.add(path, data)
    ledger.commit("move it away, and publish again")
    return Published(target, assets, links, tuple(added), changes, tuple(problems))


def _local_paths(project: Project, save: State, settings: WorkshopSettings) -> Iterator[Problem]:
    """Only a project's own Lua or XML can hold one."""
    for text in script_texts(save):
        for match in _LOCAL_PATH.finditer(text):
            yield Problem(
                f"the script or UI holds the local path `{match[0]}`, "
                "which players can read but not load; remove it, or use a web address",
                project.document.place("table"),
                "error" if settings.base_url else "warning",
            )


def _print_and_play(
    project: Project, folder: Path, manifest: Manifest, credits: Sequence[str]
) -> bytes:
    pdfs = sorted(path for path in manifest.files if path.startswith("print/"))
    files = {Path(path).name: (folder / path).read_bytes() for path in pdfs}
    note = texts.render("print-and-play.txt", game=project, files=list(files), credits=credits)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in {"README.txt": note.encode("utf-8"), **files}.items():
            entry = zipfile.ZipInfo(name)  # dated 1980, so that the same files give the same zip
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, 1)
    return stream.getvalue()
