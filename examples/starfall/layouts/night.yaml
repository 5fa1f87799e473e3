# What shots and meteors share: the night sky, the number in the corner, the name and the words.
vars:
  look: "{{ values.elements[element] }}"
  tint: "{{ look.colour }}"
  night: "#10142e"
  ink: "{{ 'black' if low_ink else 'white' }}"
styles:
  text: {font: Fira Sans, align: centre, valign: middle, colour: "{{ ink }}"}
background: {linear: ["{{ 'white' if low_ink else night }}", "{{ 'white' if low_ink else night | mix(tint, 0.4) }}"]}
draw:
  - {shape: circle, repeat: 36, x: "{{ (item * item * 37 + card.number * 11) % 63 }}", y: "{{ 16 + (item * 53 + card.number * 7) % 48 }}",
     size: "{{ 0.25 + item % 3 * 0.2 }}", fill: "#ffffffb0"}
  - name: corner
    left: 4
    top: 4
    width: 12.5
    height: 22
    fill: "{{ tint }}"
    radius: 2.5
    group:
      - {text: "{{ figure }}", top: 0.5, height: 12, size: 26, weight: 800, wrap: false, colour: "{{ night }}"}
      - {icon: "{{ look.icon }}", y: 16.4, size: 7.5, colour: "{{ night }}"}
  - {text: "{{ name }}", left: 18.5, right: 4, top: 4, height: 7, size: 13, weight: 700, align: left, wrap: false}
  - {text: "{{ element }} {{ sort }}", left: 18.5, right: 4, top: 10.5, height: 4, size: 7.5, case: upper, letter-spacing: 1, align: left, colour: "{{ tint }}"}
  - name: words
    if: text
    inset: 65 4 4
    padding: 1.5 2.5
    gap: 0.8
    justify: centre
    radius: 2.5
    fill: "#f6f4fb"
    stroke: "{{ tint }}"
    stroke-width: 0.5
    column:
      - {text: "{{ heading }}", size: 7, weight: 700, case: upper, letter-spacing: 0.5, colour: "{{ tint | darken(0.4) }}"}
      - {text: "{{ text }}", size: 10, colour: "{{ night }}"}
