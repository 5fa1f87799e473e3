title: Loot Line
description: Lay the loot in a line. Take turns to grab a card from either end. The richer player wins.
players: 2
rules: rules   # a folder of this project, so every command needs --trust

decks:
  loot:
    cards:
      - {name: Button, gold: 1, copies: 3}
      - {name: Spoon, gold: 2, copies: 3}
      - {name: Ring, gold: 4, copies: 2}
      - {name: Crown, gold: 7, copies: 1}
