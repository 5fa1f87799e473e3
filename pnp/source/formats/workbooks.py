"""Moved to pnp.source.lists.workbooks."""

from pnp.source.lists.workbooks import *  # noqa: F403
