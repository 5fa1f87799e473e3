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

table:
  areas:
    trick: {at: [0, 0], size: 330x115mm}
    deck: {at: [-270, 0]}
    table-sign: {at: [310, 0]}
    rules: {at: [-708, 0], holds: rulebook}
    hand: {each-player: yes, at: [0, 150], size: 520x220mm}
    passed: {each-player: yes, at: [-155, 342], size: 210x100mm}
    player-sign: {each-player: yes, at: [70, 342]}
    taken: {each-player: yes, at: [225, 342]}
