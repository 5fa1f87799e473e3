# The cloth of the table: a picture, or else a plain colour with a border.
format: 1
include: parts

background: "{{ 'white' if low_ink else deep }}"

draw:
  - {name: picture, art: "{{ by_role.image }}", fit: fill}
  - {name: border, shape: rectangle, inset: 3%, radius: 6, stroke: "{{ tint }}", stroke-width: 1, if: not by_role.image}
