"""Card lists from files and links: the formats and the guesses put together."""
