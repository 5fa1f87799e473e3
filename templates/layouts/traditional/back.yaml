# A back that looks the same either way up, in the deck's value `colour`.
vars:
  tint: "{{ 'black' if low_ink else deck.values.colour | default('#2b4a86') }}"
  ground: "{{ 'white' if low_ink else tint }}"
  lace: "{{ 'black' if low_ink else '#f6ecd2' }}"
background: "#fffdf7"
draw:
  - canvas: 63.5 88.9
    group:
      - {shape: rectangle, inset: 4, radius: 2, fill: "{{ ground }}"}
      - inset: 6.5
        clip: true
        if: not low_ink
        columns: 7
        grid:
          - {shape: star, sides: 4, inner: 45%, repeat: 77, fill: "{{ tint | lighten(0.16) }}"}
      - {shape: rectangle, inset: 5.6, radius: 1, stroke: "{{ lace }}", stroke-width: 0.35}
      - {shape: star, sides: 16, inner: 86%, radius: 0.8, size: 38, fill: "{{ ground }}", stroke: "{{ lace }}", stroke-width: 0.4}
      - {shape: ellipse, repeat: 6, rotate: "{{ item * 30 }}", width: 9, height: 28, stroke: "{{ lace }}", stroke-width: 0.3}
      - {shape: star, sides: 4, size: 7, fill: "{{ lace }}"}
