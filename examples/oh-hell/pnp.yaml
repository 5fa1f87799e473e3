title: Oh Hell
id: oh-hell
description: Say how many tricks you will take, and then take exactly that many.
players: 3-7
rules: game.rules
rulebook: rulebook.md

decks:
  playing:
    name: Playing cards
    size: poker
    cards: cards.csv
    layout: traditional/face
    back: traditional/back
    values: {colour: "#5b3585"}
