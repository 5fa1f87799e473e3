title: Starfall
id: starfall
version: "1.0"
description: Meteors are falling on the town. Shoot them down together, with exactly the right power.
players: 1-4
rules: game.rules
rulebook: rulebook.md

values:
  elements:
    Fire: {colour: "#f2703a", icon: fire}
    Ice: {colour: "#4cb8ea", icon: snowflake}
    Iron: {colour: "#b09be0", icon: nut}

decks:
  shots: {name: Shots, cards: shots.csv, layout: shot, back: back}
  meteors: {name: Meteors, cards: meteors.csv, layout: meteor, back: back}

table:
  areas:
    space: {at: [-470, 120]}
    sky: {at: [0, 120], slots: 5, size: 780x110mm}
    hits: {at: [0, -40], slots: 5, size: 780x110mm}
    town: {at: [550, 120], size: 220x100mm}
    destroyed: {at: [-570, 120], size: poker}
    deck: {at: [-470, -40]}
    discards: {at: [-570, -40], size: poker}
    table-sign: {at: [550, -40]}
    rules: {at: [-700, 20], holds: rulebook}
    hand: {each-player: yes, at: [-50, 110], size: 440x110mm}
    player-sign: {each-player: yes, at: [250, 110]}
