include: harbour
vars:
  tint: "{{ values.kinds[kind] }}"
  price: "{{ cost | default('') }}"
  guard: "{{ reaction | default('') }}"
styles:
  text: {align: centre, valign: middle, colour: "#2b2118"}
background: "{{ 'white' if low_ink else tint | darken(0.45) }}"
draw:
  - {shape: rectangle, inset: 3.2, radius: 2, fill: "{{ paper }}", stroke: "{{ gold }}", stroke-width: 0.4}
  - {use: harbour, if: not low_ink, top: 13.5, width: 56.7, height: 42.5}
  - {shape: circle, y: 33, size: 29, fill: "{{ tint | darken(0.3) }}", stroke: "{{ paper }}", stroke-width: 0.9, shadow: "#0005", shadow-blur: 1}
  - {shape: circle, y: 33, size: 26, stroke: "{{ gold }}", stroke-width: 0.25, dash: 0.8 0.6}
  - {icon: "{{ sign }}", y: 33, size: 17.5, colour: "{{ paper }}"}
  - {text: "{{ name }}", left: "{{ 17 if price else 5 }}", right: 5, top: 4, height: 9, font: Cinzel, bold: true, size: 13, wrap: false}
  - if: price
    x: 9.8
    y: 9.8
    size: 11
    group:
      - {shape: circle, fill: "{{ gold }}", stroke: "#8a5a12", stroke-width: 0.6, shadow: "#0005", shadow-blur: 0.6}
      - {text: "{{ price }}", font: Fira Sans, bold: true, size: 19}
  - {text: "{{ kind }}", y: 55.5, width: 26, height: 5.4, radius: 2.7, fill: "{{ tint | darken(0.3) }}", stroke: "{{ gold }}",
     colour: "{{ paper }}", font: Cinzel, bold: true, size: 8.5, letter-spacing: 0.6}
  - inset: 59.5 6 5
    justify: centre
    gap: 1.5
    column:
      - {text: "{{ text if guard else text | replace('. ', '.\\n') }}", size: "{{ 15 if text | length < 32 and not guard else 12.5 }}", paragraph-gap: 0.2}
      - {text: "**When you block a raid:**\n{{ guard }}", if: guard, size: 10, padding: 1 2, radius: 1.2, fill: "{{ tint | lighten(0.75) }}"}
