"""Moved to pnp.source.formats.decoding."""

from pnp.source.formats.decoding import *  # noqa: F403
