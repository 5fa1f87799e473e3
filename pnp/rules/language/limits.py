"""The limits of a rules file, which docs/designers/rules-reference.md lists."""

FILE_CHARACTERS = 200_000
BLOCK_DEPTH = 15
EXPRESSION_DEPTH = 40
NAMES = 120  # in one procedure; Lua allows a function 200
PROGRAM_SIZE = 100_000  # steps and expressions, counting a procedure once for each way it is used
CELL_WORDS = 300
PLAYERS = 10
CARDS = 2_000
PLACES = 2_000
LENGTH = 10_000  # of a list or a text
NUMBER = 1_000_000_000
STEPS = 200_000  # between two moves
LOG_LINES = 1_000  # between two moves
CALL_DEPTH = 40
