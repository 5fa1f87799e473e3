format: 1
id: kingdom-realms
title: Kingdom Realms
version: "1.0"
designer: Seth Jaffee
description: >-
  Two players, three realms and thirty cards. Every realm has its own rule for what may be played
  there and its own way to be won. Take two of the three.
credits:
  - Kingdom Realms is a game by Seth Jaffee, described on sedjtroll.blogspot.com in December 2022.
  - The rulings, the names of the cards and the art are the pnp project's, not the designer's.
players: 2
rules: game.rules
rulebook: rulebook.md

game:
  # Cards dealt each round. The players take equal turns, and the start player keeps what is left.
  supply: 5
  # Each changes the rules, the table, the cards and the rulebook together.
  house-rules:
    strict-order: false # rising and falling realms refuse equal values
    bold-fives: false # a 5 may move a card of either side
    must-play: false # an unplayable card may be taken only if all are unplayable
    majority: false # one lane against none also wins

decks:
  # One card for every rank in every suit.
  #   effect: hide, swap, move, reveal or none
  playing:
    name: Playing cards
    size: poker
    combine: {rank: ranks.csv, suit: suits.csv}
    layout: kingdom-realms/playing
    back: kingdom-realms/playing-back

  # A realm is one row. Its text and pictograms are made from these columns:
  #   test:        value, colour, suit, parity, cards a side, cards in the lane, or blank;
  #                join several with `or` or `and`
  #   must be:     at least, at most, more than, less than, same as, different from
  #   against:     your last card, their last card, the last card,
  #                or a number, colour, suit, odd or even
  #   toll:        yes, or blank
  #   side effect: quiet, muster, both, or blank
  #   goal:        most cards, fewest cards, highest total, lowest total, highest card, last card
  #   landscape:   one that another row uses, a picture file, or blank
  realms:
    name: Realms
    size: poker
    cards: realms.csv
    layout: kingdom-realms/realm
    back: kingdom-realms/realm-back

  reference:
    name: Reference cards
    size: poker
    cards:
      - {id: reference, name: Reference, copies: 2}
    layout: kingdom-realms/reference
    back: kingdom-realms/realm-back
