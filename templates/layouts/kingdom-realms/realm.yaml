# A realm. The rules give it `realm`. Its panel grows upward when it has several rules.
include: [theme, pictogram]
vars:
  # The column `landscape` names one of these or a picture file; if it is blank, one is picked.
  landscapes:
    bridge: "#3c6146"
    camp: "#8c2f2c"
    canyon: "#8a3426"
    castle: "#4a3a80"
    dunes: "#94501f"
    fields: "#3f6e2e"
    forest: "#1c2944"
    harbour: "#1f3a66"
    isles: "#56306e"
    lake: "#27648a"
    peaks: "#2b4a80"
    snow: "#2a5672"
    stair: "#77522f"
    stones: "#5a4578"
    volcano: "#7a1c1f"
    waterfall: "#1e6468"
  scene: "{{ realm.landscape | lower or (landscapes | list)[realm.lot % landscapes | length] }}"
  tint: "{{ landscapes[scene] | default(plum) }}"
  count: "{{ realm.rules | length }}"
  row_height: "{{ 19.5 if count == 1 else min(17, 58 / count) }}"
  goal_height: "{{ 15.5 if count == 1 else min(14.5, row_height) }}"
  panel_top: "{{ 85.4 - row_height * count - goal_height }}"

parts:
  clause:
    with: {of: , drop: 0}
    draw:
      - {use: pictogram, with: {signs: "{{ of.signs }}"}, left: 0.5, y: "50% + {{ drop }}", width: 19, height: 13}
      - column:
          - {text: "{{ of.title }}", style: display, align: left, size: "{{ 10 if count == 1 else 9.5 }}", colour: "{{ ink if low_ink else tint }}"}
          - {text: "{{ of.text }}", markup: false, size: "{{ 10 if count == 1 else 8.5 }}"}
        inset: 0.4 0.8 0.4 20.7
        justify: centre

background: "{{ paper }}"
draw:
  - canvas: 63.5 88.9
    group:
      - name: landscape
        if: not low_ink
        art: "{{ 'landscapes/' ~ scene ~ '.svg' if scene in landscapes else realm.landscape }}"
        inset: -7 -5 32.9
        fit: fill
      - {if: low_ink and panel_top > 22, art: keep.svg, essential: true, colour: "#bbbbbb", y: "{{ panel_top / 2 }}", size: "{{ min(22, panel_top - 18) }}"}
      - {shape: rectangle, inset: "{{ panel_top - 4 }} -5 -5", fill: "{{ paper }}"}
      - {line: "-5 0, 68.5 0", top: "{{ panel_top - 4 }}", height: 0, stroke: "{{ gold }}", stroke-width: 0.6}
      - name: title
        use: ribbon
        with: {label: "{{ card.name }}", tint: "{{ tint }}"}
        top: "{{ panel_top - 8.4 }}"
        width: 58
        height: 9
      - name: rules
        use: clause
        repeat: realm.rules
        with: {of: "{{ item }}"}
        top: "{{ panel_top + row_height * loop.index0 }}"
        width: 56.5
        height: "{{ row_height }}"
      - shape: rectangle
        top: "{{ 85.7 - goal_height }}"
        bottom: 3
        width: 57.5
        radius: 1.6
        fill: "{{ 'none' if low_ink else '#f4e4b8' }}"
        stroke: "{{ gold }}"
        stroke-width: 0.25
      - name: goal
        use: clause
        with: {of: "{{ realm.goal }}", drop: 1}
        bottom: 3.1
        width: 56.5
        height: "{{ goal_height }}"
