title: Pepper Quay
id: pepper-quay
version: "1.0"
description: Build a trading house from a handful of pennies, and be the most famous after twelve days.
players: 2-4
rules: game.rules
rulebook: rulebook.md

values:
  kinds: {Goods: "#b0701a", Crew: "#24698a", Raider: "#93293a", Guard: "#3c7549", Building: "#5d4a86"}

decks:
  wares: {name: Market cards, cards: cards.csv, layout: card, back: back}
  starters: {name: Starting cards, cards: starters.csv, layout: card, back: back}

keywords: ["Raid:", scrap]

table:
  areas:
    supply: {at: [-260, 0]}
    market: {at: [0, 0], slots: 5}
    scrap: {at: [260, 0], size: poker}
    table-sign: {at: [390, 0]}
    rules: {at: [-708, 0], holds: rulebook}
    deck: {each-player: yes, at: [-300, 90]}
    hand: {each-player: yes, at: [-30, 90], size: 440x110mm}
    player-sign: {each-player: yes, at: [270, 90]}
    played: {each-player: yes, at: [-170, 235], size: 330x100mm}
    discards: {each-player: yes, at: [175, 235], size: 330x100mm}
    quay: {each-player: yes, at: [0, 365], size: 480x90mm}
