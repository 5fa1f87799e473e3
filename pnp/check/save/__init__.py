"""Checks of a Tabletop Simulator save."""
