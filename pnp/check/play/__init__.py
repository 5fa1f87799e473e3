"""Checks that play the game: on both engines, and on the simulated table."""
