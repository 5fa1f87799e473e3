# The list of a gang's fighters. The rules give it `roster`.
include: [theme, portrait]
vars:
  gang_look: "{{ gang_looks[roster.id] | default(other_gang) }}"
  tint: "{{ roster.colour }}"
  heroes: "{{ (roster.members | selectattr('hero') | list)[:2] }}"
  columns: "{{ 1 if roster.members | length <= 14 else 2 }}"
  ground: "{{ 'white' if low_ink else tint | darken(0.55) }}"
background: "{{ ground }}"
draw:
  - canvas: 63.5 88.9
    group:
      - inset: -5 -5 64
        clip: true
        group:
          - {use: backdrop, if: not low_ink, with: {street: "{{ gang_look.street }}", sky: dusk}, top: -8, width: 74, height: 54.3}
          - use: portrait
            repeat: heroes
            with:
              who: "{{ item.look | default(item.name) }}"
              traits: "{{ item.traits }}"
              street: "{{ (gang_looks[item.gang] | default(other_gang)).street }}"
              scenery: false
            x: "{{ 18.5 if loop.first else 55 }}"
            y: 16.4
            size: 29
      - {shape: rectangle, inset: 24 -5 -5, fill: "{{ ground }}"}
      - {shape: rectangle, style: inked, inset: 24 2.6 7.6, radius: 1.8, fill: "{{ paper }}"}
      - {shape: circle, style: inked, top: 7, size: 11.5, fill: "{{ paper }}"}
      - {icon: "{{ gang_look.emblem }}", y: 12.75, size: 7.6, colour: "{{ ink if low_ink else tint | darken(0.35) }}"}
      - {use: plate, with: {label: "{{ roster.name }}", tint: "{{ tint }}", edge: "{{ gang_look.edge }}"}, top: 19.5, width: 58, height: 8}
      - {text: "{{ roster.style }}", markup: false, italic: true, inset: 28 4.5 53.4, size: 9, min-size: 6, align: centre, valign: middle}
      - grid:
          - repeat: roster.members
            group:
              - {shape: rectangle, if: loop.index0 // columns % 2 == 0 and not low_ink, fill: "{{ tint | alpha(0.14) }}"}
              - {icon: crown, if: item.hero, left: 0.6, size: 3.2, colour: "{{ ink if low_ink else '#b9801a' }}"}
              - text: "{{ item.copies ~ ' × ' if item.copies > 1 }}{{ item.name }}"
                markup: false
                wrap: false
                bold: "{{ item.hero }}"
                inset: 0 5 0 4.6
                valign: middle
                min-size: 6
              - {text: "{{ item.points * item.copies }}", right: 1, width: 7, align: right, valign: middle, bold: true, min-size: 6}
        columns: "{{ columns }}"
        rows: "{{ max(12, ceil(roster.members | length / columns)) }}"
        inset: 35.8 4 8.8
      - {text: "{{ roster.size }} fighters", style: display, align: left, inset: 81.8 32 3.2 4, size: 8.5, colour: "{{ cream }}"}
      - {text: "{{ roster.points }} points", style: display, align: right, inset: 81.8 4 3.2 32, size: 8.5, colour: "{{ cream }}"}
