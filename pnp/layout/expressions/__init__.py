"""The expressions in layouts and rulebooks, and the data that they see."""
