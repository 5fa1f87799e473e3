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

table:
  areas:
    prizes: {at: [-100, 0]}
    prize: {at: [0, 0]}
    tied: {at: [100, 0]}
    rules: {at: [-708, 0], holds: rulebook}
    hand: {each-player: yes, at: [-60, 145], size: 500x220mm}
    player-sign: {each-player: yes, at: [275, 80]}
    bid: {each-player: yes, at: [275, 205]}
    spent: {each-player: yes, at: [-160, 345], size: 300x100mm}
    won: {each-player: yes, at: [170, 345], size: 300x100mm}
