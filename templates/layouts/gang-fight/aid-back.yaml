# The pale back of the gang lists and reference cards, which must not be shuffled into a gang.
include: [theme]
background: "{{ paper }}"
draw:
  - canvas: 63.5 88.9
    group:
      - {shape: rectangle, inset: 4, radius: 2.5, stroke: "{{ ink if low_ink else '#5d8a2b' }}", stroke-width: 1}
      - {shape: rectangle, inset: 5.6, radius: 1.4, stroke: "{{ ink }}", stroke-width: 0.25}
      - {text: "{{ game.title | upper }}", style: display, top: 13, width: 48, height: 12, size: 25}
      - {shape: star, style: inked, sides: 14, inner: 84%, y: 43, size: 32, fill: "{{ gold }}"}
      - {icon: "{{ 'format-list-bulleted' if deck.id == 'gangs' else 'book-open-variant' }}", y: 43, size: 16, colour: "{{ ink }}"}
      - {use: plate, with: {label: "{{ deck.name }}", tint: "#5d8a2b", edge: "{{ other_gang.edge }}"}, top: 65, width: 48, height: 6.6}
