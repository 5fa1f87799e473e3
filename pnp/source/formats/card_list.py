"""Moved to pnp.source.lists.files."""

from pnp.source.lists.files import *  # noqa: F403
