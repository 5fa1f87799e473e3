include: harbour
vars: {tint: "#93402a"}
background: "{{ 'white' if low_ink else tint | darken(0.45) }}"
styles:
  text: {font: Cinzel, bold: true, size: 24, align: centre, valign: middle, height: 14, colour: "{{ 'black' if low_ink else gold }}"}
draw:
  - {shape: rectangle, inset: 3.2, radius: 2, stroke: "{{ gold }}", stroke-width: 0.4}
  - {use: harbour, if: not low_ink, width: 56.7, height: 42.5}
  - {icon: sail-boat, y: 45, size: 27, colour: "{{ tint | darken(0.45) }}"}
  - {text: Pepper, y: 13.5}
  - {text: Quay, y: 75}
