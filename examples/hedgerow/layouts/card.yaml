vars:
  tint: "{{ values.kinds[kind].colour }}"
  paper: "#fffaf0"
styles:
  text: {align: centre, valign: middle, colour: "#33302a"}
background: "{{ 'white' if low_ink else tint }}"
draw:
  - if: not low_ink
    inset: 3.2 3.2 25
    clip: true
    radius: 2.5
    group:
      - {shape: rectangle, fill: {linear: ["{{ tint | lighten(0.68) }}", "{{ paper }} 75%"]}}
      - {shape: circle, y: 31, size: 40, fill: "#ffffffa0"}
      # The hedge differs from card to card.
      - {shape: circle, repeat: 9, x: "{{ item * 7 - 6 }}", y: "{{ 48 + 2.5 * sin(item * 130 + card.number * 70) }}", size: 13, fill: "#b3d493"}
      - {shape: circle, repeat: 8, x: "{{ item * 8 - 7 }}", y: "{{ 54 + 2 * sin(item * 100 + card.number * 50) }}", size: 14, fill: "#78b262"}
  - {text: "{{ emoji }}", y: 34, width: 44, height: 40, size: 74}
  - {shape: rectangle, inset: 58 3.2 3.2, radius: 2.5, fill: "{{ paper }}"}
  - {shape: rectangle, inset: 3.2, radius: 2.5, stroke: black, if: low_ink}
  - {text: "{{ name }}", left: 17, right: 5, y: 9.8, height: 9, font: Lilita One, size: 18, align: left, colour: "{{ tint | darken(0.35) }}"}
  - x: 9.8
    y: 9.8
    size: 10
    group:
      - {shape: circle, fill: "{{ tint }}", stroke: "{{ paper }}", stroke-width: 0.6}
      - {icon: "{{ values.kinds[kind].icon }}", size: 6.4, colour: "{{ paper }}"}
  - {text: "{{ kind }}", y: 58, width: 22, height: 6, radius: 3, fill: "{{ tint }}", stroke: "{{ paper }}", stroke-width: 0.5,
     font: Lilita One, size: 11, keywords: false, colour: "{{ paper }}"}
  - {text: "{{ text | replace('. ', '.\\n') }}", inset: 62 6 5, size: "{{ 17 if text | length < 12 else 12.5 }}", paragraph-gap: 0.25}
