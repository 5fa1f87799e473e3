title: Hedgerow
id: hedgerow
version: "1.0"
description: Pick a card and pass the rest, to grow the liveliest garden over three seasons.
players: 2-5
rules: game.rules
rulebook: rulebook.md

values:
  kinds:
    Flower: {colour: "#c2417f", icon: flower}
    Fruit: {colour: "#c9521f", icon: food-apple}
    Bug: {colour: "#4d8420", icon: bug}
    Bird: {colour: "#2678b0", icon: bird}
    Beast: {colour: "#80552f", icon: paw}

decks:
  wildlife: {name: Wildlife, cards: cards.csv, layout: card, back: back}

keywords:
  Flower: {bold: true, colour: "#c2417f"}
  Flowers: {bold: true, colour: "#c2417f"}
  Fruit: {bold: true, colour: "#c9521f"}
  Bug: {bold: true, colour: "#4d8420"}
  Bird: {bold: true, colour: "#2678b0"}
  Beast: {bold: true, colour: "#80552f"}
  Beasts: {bold: true, colour: "#80552f"}

table:
  areas:
    deck: {at: [-70, 0]}
    table-sign: {at: [70, 0]}
    rules: {at: [-708, 0], holds: rulebook}
    hand: {each-player: yes, at: [0, 85], size: 470x105mm}
    garden: {each-player: yes, at: [-65, 285], size: 340x220mm}
    player-sign: {each-player: yes, at: [178, 215]}
    picked: {each-player: yes, at: [178, 345], size: 120x100mm}
