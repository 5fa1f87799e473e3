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
