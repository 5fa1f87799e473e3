"""Moved to pnp.source.lists.delimited."""

from pnp.source.lists.delimited import *  # noqa: F403
