# The cover of the Workshop page, 100 mm square. To change it, copy this file to
# layouts/workshop/cover.yaml in your project. It gets `tint`, the cards' main colour, `players`, and
# `shown`: up to five cards, the best one last. Each has a `picture`, a `width` and a `height` of
# at most 1, and a `place` in the fan from -2 to 2.
format: 1

vars:
  deep: "{{ tint | mix('#14161f', 0.62) }}"

background: {radial: ["{{ tint | mix('#fff8e6', 0.85) }}", "{{ tint | mix('#fff8e6', 0.35) }}"]}

draw:
  - {shape: star, sides: 18, inner: 10%, size: 220, y: 64, fill: "#ffffff38"}
  - name: fan
    repeat: shown
    art: "{{ item.picture }}"
    width: "{{ 47 * item.width }}"
    height: "{{ 47 * item.height }}"
    x: "{{ 50 + 11.5 * item.place }}"
    y: "{{ 59 + 1.7 * item.place * item.place }}"
    rotate: "{{ 10 * item.place }}"
    radius: 2
    shadow: "#00000070"
    shadow-offset: 0 0.8
    shadow-blur: 1.6
  - {shape: rectangle, left: 0, right: 0, top: 0, height: 27, fill: "{{ deep }}"}
  - {shape: rectangle, left: 0, right: 0, top: 27, height: 0.8, fill: "#f1dfb0"}
  - name: title
    text: "{{ game.title }}"
    left: 5
    right: 5
    top: 3
    height: 21
    font: Lilita One
    size: 44
    min-size: 7
    line-height: 0.95
    align: centre
    valign: middle
    markup: false
    colour: "#fff8e6"
  - name: players
    text: "{{ players }}"
    width: 44
    height: 8
    bottom: 3.5
    radius: 4
    fill: "{{ deep }}"
    size: 13
    weight: 700
    align: centre
    valign: middle
    colour: "#fff8e6"
