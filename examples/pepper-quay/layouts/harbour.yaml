# The view of the harbour, in the colour `tint`, for the faces and the back.
vars:
  paper: "#fbf2dc"
  gold: "#f2c14e"
parts:
  harbour:
    canvas: 56 42
    clip: true
    draw:
      - {shape: rectangle, fill: {linear: ["{{ tint | lighten(0.45) }}", "#ffe9bd 75%"]}}
      - {shape: sector, repeat: 12, angles: "{{ item * 30 - 22 }} {{ item * 30 - 8 }}", y: 20, size: 80, fill: "#ffffff38"}
      - path: >-
          M0 34 V22 L3 18 L6 22 V25 H7 V20 H8 V18 H11 V20 H12 V27 L15 24 L18 27 V34 Z
          M43 30 H54 L52 33 H45 Z M48 29 V18 Q53 23 53 29 Z M47.3 29 V21 Q44 25 43.5 29 Z
        fill: "{{ tint | lighten(0.2) }}"
      - path: "M{{ -3 * item }} {{ 30 + 3 * item }} {{ 'q2 1.6 4 0 ' * 17 }} V43 H-9 Z"
        repeat: 3
        fill: "{{ tint | darken(0.14 * item - 0.14) }}"
