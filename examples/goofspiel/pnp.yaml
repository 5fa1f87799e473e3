title: Goofspiel
id: goofspiel
description: Bid for thirteen prizes in secret, with the same thirteen cards as everyone else.
players: 2-3
rules: game.rules
rulebook: rulebook.md

decks:
  playing:
    name: Playing cards
    size: poker
    cards: cards.csv
    layout: traditional/face
    back: traditional/back
    values: {colour: "#1f6b62"}
