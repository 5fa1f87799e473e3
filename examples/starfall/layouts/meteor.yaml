extends: night
vars:
  figure: "{{ mass }}"
  sort: meteor
  heading: ""
  across: "{{ 11 + min(mass | number, 14) * 1.3 }}"
draw:
  # The heavier the meteor, the larger it is drawn.
  - before: corner
    x: 29
    y: 43
    size: "{{ across }}"
    canvas: 20 20
    rotate: 50
    group:
      - {path: M-1.5 10 Q-1 -4 3 -12 L5.5 -5 L10 -22 L14 -6 L17.5 -14 Q21.5 -2 21.5 10 A11.5 11.5 0 0 1 -1.5 10 Z, fill: "{{ tint | alpha(0.45) }}"}
      - {path: M0 10 Q1 -1 4.5 -5 L7 -1 L10 -12 L13 -1 L16 -6 Q20 2 20 10 Z, fill: "{{ tint | lighten(0.35) }}"}
      - rotate: "{{ card.number * 67 }}"
        group:
          - {shape: polygon, sides: 9, radius: 2, inset: -0.6, fill: {radial: ["{{ tint | darken(0.15) }}", "{{ tint | darken(0.6) }}"]},
             stroke: "{{ tint | lighten(0.6) }}", stroke-width: 0.4}
          - {shape: circle, repeat: [[6, 7, 5], [13.5, 12, 3.8], [7.5, 14.5, 2.4], [13, 5, 1.8]], x: "{{ item[0] }}", y: "{{ item[1] }}",
             size: "{{ item[2] }}", fill: "{{ tint | darken(0.55) }}", stroke: "{{ tint }}", stroke-width: 0.25}
  - before: words
    if: not low_ink
    path: >-
      M-5 95 V78 H3 L7 73 L11 78 V80 H14 V72 L17 65 L20 72 V79 H24 L28 75 L32 79 V76 H39 V80 H42 V75
      A5 5 0 0 1 52 75 V80 H55 L59 76 L63 80 H69 V95 Z
    fill: "{{ night }}"
  - right: 4
    y: 60
    width: auto
    height: 6.5
    padding: 0 1.8
    radius: 3.25
    fill: "#c92f45"
    row:
      - {icon: home-alert, repeat: damage, size: 4.8, colour: white}
