title: Hearts
id: hearts
description: Dodge the hearts and the queen of spades, or take them all.
players: 4
rules: game.rules
rulebook: rulebook.md

decks:
  playing:
    name: Playing cards
    size: poker
    cards: cards.csv
    layout: traditional/face
    back: traditional/back
    values: {colour: "#9c2433"}
