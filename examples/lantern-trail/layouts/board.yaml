include: theme
parts:
  landmark:
    with: {label: , sign: }
    size: 32
    draw:
      - {shape: circle, fill: "{{ paper }}", stroke: "{{ gold }}", stroke-width: 1, shadow: "#0007", shadow-blur: 2}
      - {icon: "{{ sign }}", y: 44%, size: 15, colour: "{{ night }}"}
      - {text: "{{ label }}", font: Cinzel, bold: true, size: 12, letter-spacing: 1, inset: 2, curve: bottom, colour: "{{ night }}"}
draw:
  - {art: art/valley.svg, fit: fill, if: not low_ink}
  - {text: "{{ game.title }}", font: Cinzel, bold: true, size: 42, left: 14, top: 12, colour: "{{ gold }}", shadow: "#0008"}
  - line: "30 176 {% for x, y in values.spaces %} {{ 140 + x }} {{ 100 - y }} {% endfor %}"
    stroke: "{{ gold }}"
    stroke-width: 1.3
    dash: 0.01 2.4
    cap: round
  - use: land-badge
    repeat: values.track
    with: {land: "{{ item }}"}
    x: "{{ 140 + values.spaces[loop.index0][0] }}"
    y: "{{ 100 - values.spaces[loop.index0][1] }}"
    size: 19
  - {use: landmark, with: {label: CAMP, sign: campfire}, x: 30, y: 176}
  - {use: landmark, with: {label: SUMMIT, sign: flag-variant}, x: "{{ 140 + values.spaces[-1][0] }}", y: "{{ 100 - values.spaces[-1][1] }}"}
