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

table:
  areas:
    trick: {at: [60, 0], size: 520x115mm}
    trumps: {at: [-280, 0]}
    deck: {at: [-370, 0]}
    table-sign: {at: [60, 130]}
    rules: {at: [620, 0], holds: rulebook}
    hand: {each-player: yes, at: [0, 85], size: 460x105mm}
    player-sign: {each-player: yes, at: [-60, 215]}
    taken: {each-player: yes, at: [90, 215]}
