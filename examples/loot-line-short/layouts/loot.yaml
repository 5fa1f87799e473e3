vars: {shine: "{{ 'black' if low_ink else '#f6d06b' }}"}
styles:
  text: {font: Lilita One, align: centre, valign: middle, colour: "{{ shine }}"}
background: {radial: ["{{ 'white' if low_ink else colour }}", "{{ 'white' if low_ink else colour | darken(0.55) }}"]}
draw:
  - {shape: star, sides: 16, inner: 62%, y: 42, size: 52, fill: "#ffffff20"}
  - {shape: outline, inset: 3.5, stroke: "{{ shine }}", stroke-width: 0.5}
  - {icon: "{{ sign }}", y: 42, size: 28, colour: "{{ shine }}"}
  - {text: "{{ gold }}", left: 5, top: 5, width: 12, height: 14, size: 34}
  - {text: "{{ name }}", y: 71, width: 50, height: 10, size: 20}
  - y: 79
    height: 5
    justify: centre
    gap: 1
    row:
      - {shape: circle, repeat: gold, size: 4.2, fill: "{{ shine }}", stroke: "#a8761c", stroke-width: 0.5}
