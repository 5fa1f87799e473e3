"""Moved to pnp.source.lists.yaml_lists."""

from pnp.source.lists.yaml_lists import *  # noqa: F403
