"""The studio: a start page, the live preview, and a button for each command."""
