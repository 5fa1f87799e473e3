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
