"""The card images, the print sheets and the rulebook, held against the source.

Nothing here may use the builder's painting, typesetting or rendering of cards: a fault in them
would then be in the evidence too. The layout language is shared, as it only says what is meant.
"""
