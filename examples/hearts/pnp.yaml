title: Hearts
id: hearts
description: Dodge the hearts and the queen of spades, or take them all.
players: 4
rules: game.rules

decks:
  playing:
    name: Playing cards
    size: poker
    cards: cards.csv
