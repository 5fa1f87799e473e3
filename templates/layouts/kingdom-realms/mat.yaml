# The mat of the Tabletop Simulator mod. Its boxes come from pnp/games/kingdom_realms/table.py.
vars:
  gold: "#d9b45a"
  numerals: [I, II, III, IV, V, VI, VII, VIII, IX]
  seat_colours: ["#e9e4d6", "#3f8cf0"]
background: {radial: ["#27485a", "#13222f"], radius: 75%}
styles:
  text: {font: Cinzel, colour: "{{ gold }}", align: centre, valign: middle, case: upper, bold: true, letter-spacing: 1.5}
  well: {fill: "#0a131c70", stroke: "{{ gold | alpha(0.55) }}", stroke-width: 0.3, radius: 2}
parts:
  # One player's half of a lane, as they see it.
  half:
    with: {numeral: , tint: }
    draw:
      - shape: rectangle
        inset: 0 0.6 0.6
        radius: 0 0 1.6 1.6
        fill: {linear: ["{{ tint | alpha(0) }} 45%", "{{ tint | alpha(0.2) }}"]}
      - path: M0 30 V6 L3 0 L6 6 V12 H9 V9 H12 V12 H15 V9 H18 V12 H21 V6 L24 0 L27 6 V30 H17 V23 A3.5 3.5 0 0 0 10 23 V30 Z
        canvas: 27 30
        y: 40
        width: 18
        height: 20
        fill: "{{ gold | alpha(0.13) }}"
      - {text: "{{ numeral }}", y: 59, height: 14, size: 30, colour: "{{ gold | alpha(0.22) }}"}
      - {shape: rectangle, bottom: 1.2, left: 8, right: 8, height: 0.6, radius: 0.3, fill: "{{ tint }}"}
draw:
  - {shape: rectangle, inset: 1, stroke: "{{ gold }}", stroke-width: 0.5, radius: 1.5}
  - repeat: lanes
    as: lane
    x: "{{ lane.x }}"
    y: "{{ lane.y }}"
    width: "{{ lane.width }}"
    height: "{{ lane.height }}"
    group:
      - {shape: rectangle, style: well}
      - {use: half, with: {numeral: "{{ numerals[loop.index0] | default(loop.index) }}", tint: "{{ seat_colours[0] }}"}, bottom: 0, height: 50%}
      - {use: half, with: {numeral: "{{ numerals[loop.index0] | default(loop.index) }}", tint: "{{ seat_colours[1] }}"}, top: 0, height: 50%, turn: over}
      - {shape: rectangle, inset: 0 0.15, height: 27, y: 50%, fill: "{{ gold | alpha(0.12) }}"}
  - {shape: rectangle, repeat: "realm_places + [draw_pile]", style: well, x: "{{ item.x }}", y: "{{ item.y }}", width: "{{ item.width }}", height: "{{ item.height }}", radius: 1}
  - x: "{{ supply.x }}"
    y: "{{ supply.y }}"
    width: "{{ supply.width }}"
    height: "{{ lanes[0].height }}"
    group:
      - {shape: rectangle, style: well}
      - {text: "{{ game.title | plain }}", inset: 12 6, turn: left, size: 30, colour: "{{ gold | alpha(0.22) }}"}
      - {text: Supply, bottom: 1, height: 6, size: 10}
      - {text: Supply, top: 1, height: 6, size: 10, turn: over}
  - repeat: hands
    as: hand
    x: "{{ hand.x }}"
    y: "{{ hand.y }}"
    width: "{{ hand.width + 1 }}"
    height: "{{ hand.height + 2 }}"
    turn: "{{ 'over' if loop.last else '' }}"
    group:
      - {shape: rectangle, style: well}
      - {text: Hand, size: 14, colour: "{{ gold | alpha(0.22) }}"}
      - {shape: rectangle, bottom: 1.2, left: 5, right: 5, height: 0.6, radius: 0.3, fill: "{{ seat_colours[loop.index0] }}"}
