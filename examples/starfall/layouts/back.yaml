vars:
  tint: "{{ '#f2703a' if deck.id == 'meteors' else '#4cb8ea' }}"
  ink: "{{ 'black' if low_ink else 'white' }}"
styles:
  text: {font: Fira Sans, case: upper, align: centre, valign: middle, height: 10, colour: "{{ ink }}"}
background: {radial: ["{{ 'white' if low_ink else tint | darken(0.5) }}", "{{ 'white' if low_ink else '#10142e' }}"]}
draw:
  - {shape: circle, repeat: 40, x: "{{ item * item * 37 % 63 }}", y: "{{ 21 + item * 53 % 48 }}", size: "{{ 0.25 + item % 3 * 0.2 }}", fill: "#ffffffb0"}
  - {shape: outline, inset: 3.5, stroke: "{{ tint }}", stroke-width: 0.4}
  - {shape: circle, size: 36, stroke: "{{ tint }}", stroke-width: 0.8}
  - {icon: "{{ 'meteor' if deck.id == 'meteors' else 'crosshairs-gps' }}", size: 23, colour: "{{ ink }}"}
  - {text: "{{ game.title }}", y: 15, size: 21, weight: 800, letter-spacing: 1.5}
  - {text: "{{ deck.name }}", y: 74, size: 11, letter-spacing: 3}
