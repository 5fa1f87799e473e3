# A fighter. The rules give it `fighter`.
include: [theme, portrait]
vars:
  gang_look: "{{ gang_looks[fighter.gang.id] | default(other_gang) }}"
  tint: "{{ fighter.gang.colour }}"
  ground: "{{ 'white' if low_ink else tint | darken(0.55) }}"
  picture: "{{ art | default('') }}"
  power: "{{ fighter.power }}"
  # The panel rises over the portrait when the rules need more room than it has, and the
  # flavour gives way first. Heights are in mm.
  tags_height: "{{ 5.5 if fighter.traits or fighter.hero else 0 }}"
  power_lines: >-
    {{ ceil((power.name ~ power.text) | length / 37) + ceil(power.twist.text | length / 37 if power.twist else 0)
       if power else 0 }}
  needed: "{{ tags_height + 4.3 * fighter.edges | length + (max(6.6, 3.3 * power_lines) + 2 if power else 0) }}"
  flavour_height: "{{ 3 * ceil(flavour | default('') | length / 46) }}"
  room: 23.2
  has_flavour: "{{ needed + flavour_height <= room + 3 }}"
  rise: "{{ min(max(needed + (flavour_height if has_flavour else 0) - room, 0), 22) }}"

parts:
  tag:
    with: {label: , sign: }
    draw:
      - text: "{{ sign.icon | icon }} {{ label | upper | plain }}"
        style: display
        markup: true
        size: 10.5
        icon-scale: 1.15
        padding: 0 1
        colour: "{{ ink if low_ink else sign.colour | contrast(ink, cream) }}"
        fill: "{{ 'white' if low_ink else sign.colour }}"
        stroke: "{{ ink }}"
        stroke-width: 0.35
        radius: 1.2

background: "{{ ground }}"
draw:
  - canvas: 63.5 88.9
    group:
      - name: portrait
        inset: "-5 -5 {{ 34.4 + rise }}"
        clip: true
        group:
          - use: portrait
            if: not picture
            with:
              who: "{{ fighter.look | default(fighter.name) }}"
              traits: "{{ fighter.traits }}"
              street: "{{ (gang_looks[fighter.home] | default(other_gang)).street }}"
              hero: "{{ fighter.hero }}"
            y: "{{ 31.3 - rise / 2 }}"
            size: "{{ 67 - 1.3 * min(rise, 7) }}"
          - {art: "{{ picture }}", inset: 2 2 0, fit: fill}
      - {shape: rectangle, inset: "{{ 54 - rise }} -5 -5", fill: "{{ ground }}"}
      - {name: frame, if: fighter.hero, path: "M2.6 {{ 55 - rise }}V5.6Q2.6 2.6 5.6 2.6H57.9Q60.9 2.6 60.9 5.6V{{ 55 - rise }}", stroke: "{{ ink if low_ink else gold }}", stroke-width: 0.8}
      - name: panel
        shape: rectangle
        inset: "{{ 54 - rise }} 2.6 7.6"
        radius: 1.8
        fill: "{{ paper }}"
        stroke: "{{ gold if fighter.hero and not low_ink else ink }}"
        stroke-width: "{{ 0.8 if fighter.hero else 0.45 }}"
      - {name: attack, use: attack, with: {value: "{{ fighter.attack }}"}, left: 2.6, top: 2.6, width: 15, height: 16}
      - {name: defence, use: defence, with: {value: "{{ fighter.defence }}"}, right: 2.6, top: 2.6, width: 15, height: 16}
      - name: title
        use: plate
        with:
          label: "{{ fighter.name }}"
          tint: "{{ '#eeb020' if fighter.hero else tint }}"
          edge: "{{ gang_look.edge }}"
        top: "{{ 48.6 - rise }}"
        width: 58
        height: 8
      - name: traits
        row:
          - {use: tag, if: fighter.hero, with: {label: Hero, sign: {icon: crown, colour: "#f6c445"}}, width: 15.6}
          - use: tag
            repeat: fighter.traits
            with: {label: "{{ item }}", sign: "{{ signs[item] | default(other_sign) }}"}
            width: "{{ 18.8 if fighter.hero else 22 }}"
        top: "{{ 57.3 - rise }}"
        height: 5.2
        width: 56
        gap: 0.8
        justify: centre
      - name: rules
        column:
          - repeat: fighter.edges
            vars: {sign: "{{ signs[item.when] | default(other_sign) }}"}
            text: >-
              [{{ ink if low_ink else sign.colour }}]{{ sign.icon | icon }}[/] {{ item.condition | plain }}:
              {% for change in item.change | split -%}
              [{{ attack_red if 'attack' in change else defence_blue }}]**{{ change }}**[/]{{ '' if loop.last else ', ' }}
              {%- endfor %}
            align: centre
            size: 10
          - if: power
            row:
              - {use: coin, with: {value: "{{ power.cost }}"}, size: 6.6}
              - text: >-
                  **{{ power.name | plain }}:** {{ power.text | plain }}
                  {%- if power.twist %}<br>{{ (signs[power.twist.trait] | default(other_sign)).icon | icon }}
                  *{{ power.twist.text | plain }}*{% endif %}
                grow: 1
                size: 9
            gap: 1
            padding: 0.7 0.8
            radius: 1.2
            fill: "{{ 'none' if low_ink else '#eedba8' }}"
            stroke: "{{ '#777777' if low_ink else 'none' }}"
          - if: has_flavour
            text: "{{ flavour | default('') }}"
            italic: true
            size: 8
            align: centre
            colour: "#62544c"
        inset: "{{ 57.5 + tags_height - rise }} 3.7 8.2"
        gap: 0.6
        justify: centre
      - name: gang
        text: "{{ gang_look.emblem | icon }} {{ fighter.gang.name | plain }}"
        style: display
        markup: true
        align: left
        inset: 81.8 17 3.2 4
        size: 8.5
        icon-scale: 1.15
        colour: "{{ cream }}"
      - name: points
        text: "{{ fighter.points }} {{ 'point' if fighter.points == 1 else 'points' }}"
        style: display
        align: right
        inset: 81.8 4 3.2 46.5
        size: 8.5
        colour: "{{ cream }}"
