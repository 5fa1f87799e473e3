"""Replacing the files of a folder all together, or not at all."""
