title: Bids
id: bids
rules: game.rules
decks:
  playing: {cards: cards.csv}
