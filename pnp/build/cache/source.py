"""A project that is read again and again, as the studio and play do after each save."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pnp.build.cache.fingerprints import Inputs
from pnp.source.model import Project
from pnp.source.project.loading import load_project
from pnp.source.request import Request


class ReadSource(NamedTuple):
    """The project file and its lists, before any rules have added to them."""

    project: Project
    contents: Mapping[Path, str]  # of the files that were read


def read_source(request: Request, inputs: Inputs, last: ReadSource | None) -> ReadSource:
    """`last` serves again if only other files were saved, such as the rules or a layout. A list
    that is online may change unseen, and a trusted project's Python may alter what it is given."""
    if last and not (last.project.online or request.trust) and inputs.use_if_same(last.contents):
        return last
    project = load_project(request)
    return ReadSource(project, inputs.use(project.inputs))
