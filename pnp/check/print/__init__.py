"""Checks of the card images and the PDFs."""
