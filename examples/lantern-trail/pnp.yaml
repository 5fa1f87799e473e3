# Build it with `pnp build examples/lantern-trail`, or edit it live with `pnp watch`.
title: Lantern Trail
id: lantern-trail
version: "1.0"
description: Hike to the summit by night, and gather the most lanterns on the way.
players: 2-4
rules: game.rules
rulebook: rulebook.md

values:
  lands:
    Forest: {colour: "#2f7d62", icon: pine-tree}
    Lake: {colour: "#2f66b0", icon: waves}
    Peak: {colour: "#6d4fa3", icon: image-filter-hdr}
    Dunes: {colour: "#c75f32", icon: cactus}
  # The middle of each space and of the summit, in mm from the middle of the board, for the board's
  # layout and the table. Their lands are in game.rules.
  spaces: &spaces [
    [-76, -78], [-48, -75], [-20, -76], [8, -79], [36, -80], [64, -78], [92, -73], [113, -54],
    [94, -34], [66, -30], [38, -30], [10, -33], [-18, -34], [-46, -32], [-74, -29], [-102, -24],
    [-116, -1], [-96, 17], [-68, 20], [-40, 19], [-12, 17], [16, 17], [44, 19], [72, 23],
    [106, 38],
  ]

decks:
  trails:
    name: Trail cards
    size: poker
    cards: trails.csv
    layout: trail
    back: back
  lanterns:
    name: Lanterns
    kind: tokens
    outline: circle
    size: 22x22mm
    layout: lantern
    cards:
      - {name: One lantern, worth: 1, copies: 20}
      - {name: Three lanterns, worth: 3, copies: 8}
  hikers:
    name: Hikers
    kind: tokens
    outline: hexagon
    size: 23x20mm
    layout: hiker
    cards:
      - {name: Fox, colour: "#d9622b", animal: "rpg:fox"}
      - {name: Owl, colour: "#7a5bb5", animal: owl}
      - {name: Hare, colour: "#c2416b", animal: rabbit}
      - {name: Tortoise, colour: "#2c8c7a", animal: tortoise}
  valley:
    name: The valley
    kind: board
    size: 280x200mm
    layout: board
    cards:
      - {name: The valley}

icons:
  forest: {icon: pine-tree, colour: "#2f7d62"}
  lake: {icon: waves, colour: "#2f66b0"}
  peak: {icon: image-filter-hdr, colour: "#6d4fa3"}
  dunes: {icon: cactus, colour: "#c75f32"}

keywords: [Roll, Draw]

table:
  # Places are in mm from the middle of the board. pnp lays out everything else.
  areas:
    trail: {on: valley, size: 23x20mm, slots: *spaces, label: ""}
    camp:
      on: valley
      size: 23x20mm
      slots: [[-122, -65], [-98, -65], [-122, -87], [-98, -87]]
      label: ""
    deck: {label: Trail cards}
