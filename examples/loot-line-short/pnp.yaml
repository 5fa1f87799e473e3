title: Loot Line
id: loot-line-short
description: Lay the loot in a line. Take turns to grab a card from either end. The richer player wins.
players: 2
rules: game.rules
rulebook: rulebook.md

decks:
  loot:
    layout: loot
    back: common/back
    cards:
      - {name: Button, gold: 1, sign: dots-horizontal-circle, colour: "#3c7565", copies: 3}
      - {name: Spoon, gold: 2, sign: silverware-spoon, colour: "#35628f", copies: 3}
      - {name: Ring, gold: 4, sign: ring, colour: "#6b458f", copies: 2}
      - {name: Crown, gold: 7, sign: crown, colour: "#a12c3a", copies: 1}
