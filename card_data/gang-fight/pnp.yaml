format: 1
id: gang-fight
title: Gang Fight
version: "1.0"
designer: Michael Wenman
description: >-
  Two goblin gangs meet in a back street. Split your dice between speed and strategy,
  pick your fights, and keep your heroes on their feet.
credits:
  - The idea and the flow of play are Michael Wenman's, from "A Game in a Dream" (vulpinoid.blogspot.com, February 2018).
  - His post gives no cards. The fighters, their powers and the rulings are the pnp project's own.
players: 2
rules: game.rules
rulebook: rulebook.md

game:
  traits: [armed, big, sneaky, weird, wild]
  limits:            # what every gang must keep to, those in the gangs folder too
    size: 12         # a number, or a range such as 10-14; never fewer than 10
    heroes: 1-2
    copies: 2        # of one fighter
    points: 64
  house-rules:
    long-step: false     # support fighters reach a gap in any column
    war-chest: false     # three unspent tokens carry over
    first-strike: false  # the faster fighter hits first, and is not hit if it fells its foe

decks:
  fighters:
    name: Fighters
    size: poker
    cards: fighters.csv
    layout: gang-fight/fighter
    back: gang-fight/back
  gangs:             # a list card for each gang; those in the gangs folder get one too
    name: Gang lists
    size: poker
    cards: gangs.csv
    layout: gang-fight/gang
    back: gang-fight/aid-back
  reference:
    name: Reference cards
    size: poker
    cards:
      - {id: round, name: A round, copies: 2}
      - {id: fight, name: A fight, copies: 2}
    layout: gang-fight/reference
    back: gang-fight/aid-back
  tokens:
    name: Tokens
    kind: tokens
    size: 20x20mm
    cards:
      - {id: strategy, name: Strategy, copies: 18}
      - {id: fatigue, name: Fatigue, copies: 6}
      - {id: faster, name: Faster, copies: 1}
    layout: gang-fight/token
  mat:               # the two halves meet front to front, so player 2's columns run 3, 2, 1
    name: Play mat
    kind: board
    size: 255x190mm
    cards:
      - {id: player-1, name: Player 1, player: 1}
      - {id: player-2, name: Player 2, player: 2}
    layout: gang-fight/mat
