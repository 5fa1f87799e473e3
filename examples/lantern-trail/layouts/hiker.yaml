include: theme
# Pale, so that it stands out from the coloured spaces.
background: "{{ colour }}"
draw:
  - {shape: outline, inset: 1.3 1.5, fill: "{{ paper }}"}
  - {icon: "{{ animal }}", size: 12, colour: "{{ colour | darken(0.15) }}"}
