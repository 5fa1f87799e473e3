title: Leduc Hold'em
id: leduc
description: Poker with six cards and two rounds of betting.
players: 2
rules: game.rules
rulebook: rulebook.md

decks:
  playing:
    name: Playing cards
    size: poker
    cards: cards.csv
    layout: traditional/face
    back: traditional/back
    values: {colour: "#27457d"}
