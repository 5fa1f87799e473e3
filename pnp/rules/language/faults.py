"""Mistakes in a rules file, found before play or during it."""

from pnp.errors import PnpError


class Mistake(Exception):
    """What is wrong with a line. Whoever knows the line's number fills it in."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.message = message
        self.line = line
        self.names_caller = False


class RulesFault(PnpError):
    """A game cannot go on, because of the line of the rules that this names."""
