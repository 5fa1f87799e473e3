"""Moved to pnp.source.lists.links."""

from pnp.source.lists.links import *  # noqa: F403
