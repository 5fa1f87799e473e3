extends: night
vars: {figure: "{{ power }}", sort: shot, heading: "If it hits {{ element }}"}
draw:
  - before: corner
    y: 41
    x: 34
    size: 42
    group:
      - {shape: circle, fill: {radial: ["{{ tint | alpha(0.55) }}", "{{ tint | alpha(0.05) }}"], radius: 50%}}
      - {shape: circle, inset: 5, stroke: "{{ tint }}", stroke-width: 0.25}
      # One arc of the dial lights up for each point of power.
      - {shape: sector, repeat: 5, inner: 90%, inset: 1, angles: "{{ item * 72 - 68 }} {{ item * 72 - 4 }}",
         fill: "{{ tint if item <= power else tint | alpha(0.18) }}"}
      - {icon: "{{ sign }}", size: 21, colour: "{{ ink }}"}
