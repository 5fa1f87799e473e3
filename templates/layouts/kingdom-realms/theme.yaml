# Colours, suit shapes and small parts that all the Kingdom Realms layouts include.
vars:
  paper: "{{ 'white' if low_ink else '#fbf5e6' }}"
  ink: "#26202c"
  gold: "{{ '#777777' if low_ink else '#c8962e' }}"
  bright_gold: "#edc45c"
  teal: "#14544f"
  plum: "#3d2450"
  inks:
    red: "#bd1f2d"
    black: "#1b1b26"
    blue: "#1f5fb0"
    green: "#237a3c"
    yellow: "#b8860b"
    gold: "#b8860b"
    orange: "#d2620f"
    purple: "#7238a0"
    brown: "#7a4a24"
  other_ink: "#5c6470"

  # Each is drawn in a square of 10. A suit that is not named here gets a spare shape.
  suit_shapes:
    hearts: M5 9.6C3.8 8 .2 6 .2 3.1 .2 .2 4-.3 5 2.5 6-.3 9.8 .2 9.8 3.1 9.8 6 6.2 8 5 9.6Z
    diamonds: M5 0Q6.7 2.8 9 5 6.7 7.2 5 10 3.3 7.2 1 5 3.3 2.8 5 0Z
    stars: M5 0 6.4 3.4 10.1 3.7 7.3 6.1 8.2 9.7 5 7.8 1.8 9.7 2.7 6.1-.1 3.7 3.6 3.4Z
    spades: >-
      M5 0C6.2 1.9 9.5 3.5 9.5 6 9.5 8.3 6.6 8.7 5.5 7.1 5.6 8.5 6 9.3 6.9 10H3.1C4 9.3 4.4 8.5
      4.5 7.1 3.4 8.7 .5 8.3 .5 6 .5 3.5 3.8 1.9 5 0Z
    clubs: >-
      M5 0C7.3 0 8 2.6 6.3 4.1 8 3 9.9 4.1 9.9 5.9 9.9 8.4 6.7 8.9 5.5 6.7 5.5 8.4 6 9.3 6.9
      10H3.1C4 9.3 4.5 8.4 4.5 6.7 3.3 8.9 .1 8.4 .1 5.9 .1 4.1 2 3 3.7 4.1 2 2.6 2.7 0 5 0Z
    moons: M5.4 .1A4.9 4.9 0 1 0 9.8 7 4.2 4.2 0 0 1 5.4 .1Z
  spare_shapes:
    - M1 .5H9V5C9 7.5 7 9 5 10 3 9 1 7.5 1 5Z # shield
    - M1.2 9 0 2 3 4.6 5 .6 7 4.6 10 2 8.8 9Z # crown
    - M5 0C6.2 2.5 8.5 4.4 8.5 6.5A3.5 3.5 0 0 1 1.5 6.5C1.5 4.4 3.8 2.5 5 0Z # drop
    - M1.5 10 2.3 4 1.3 3V0H3V1.4H4.2V0H5.8V1.4H7V0H8.7V3L7.7 4 8.5 10Z # tower
    - M6.5 0 1.2 5.8H4.4L3.3 10 8.8 3.9H5.5Z # bolt
    - M3.5 .3H6.5V3.5H9.7V6.5H6.5V9.7H3.5V6.5H.3V3.5H3.5Z # cross
    - M5 .5 9.8 9.2H.2Z # triangle

  # Line drawings in a square of 10.
  effect_glyphs:
    hide: M1.2 4Q5 8.4 8.8 4M2.4 5.2 1.4 6.5M4 6.1 3.6 7.7M6 6.1 6.4 7.7M7.6 5.2 8.6 6.5
    swap: M1.6 3.3H8.4M6.6 1.5 8.4 3.3 6.6 5.1M8.4 6.7H1.6M3.4 4.9 1.6 6.7 3.4 8.5
    move: M1.8 7.6C1.8 1.4 7.6 1.4 7.6 7.4M5.7 5.7 7.6 7.6 9.3 5.6
    reveal: M.9 5Q5 .2 9.1 5 5 9.8 .9 5ZM4.1 5A.9 .9 0 1 0 5.9 5 .9 .9 0 1 0 4.1 5Z
    none: M2.3 7.4 1.6 3.2 3.8 4.9 5 2.2 6.2 4.9 8.4 3.2 7.7 7.4Z
  other_glyph: M5 1.6V8.4M2 3.3 8 6.7M8 3.3 2 6.7

styles:
  text: {colour: "{{ ink }}", size: 8.5, min-size: 7, numerals: lining, line-height: 1.08}
  centred: {align: centre, valign: middle}
  display: {font: Cinzel, bold: true, align: centre, valign: middle, markup: false, wrap: false}
  numeral: {font: Alegreya Sans, weight: 800, align: centre, valign: middle, wrap: false}

parts:
  # Suits that are not black are hollow, for players who cannot tell the inks apart.
  suit:
    with: {of: , tint: ""}
    vars:
      facts: "{{ values.rules.suits[of] }}"
      paint: "{{ tint or inks[facts.colour] | default(other_ink) }}"
      is_hollow: "{{ facts.colour != 'black' }}"
    canvas: 10 10
    draw:
      - path: "{{ suit_shapes[of] | default(spare_shapes[facts.number % spare_shapes | length]) }}"
        fill: "{{ 'white' if is_hollow else paint }}"
        stroke: "{{ paint if is_hollow else 'none' }}"
        stroke-width: 1.05
        join: round

  effect:
    with: {of: , tint: }
    canvas: 14 14
    draw:
      - {shape: circle, inset: 0.3, fill: "{{ 'white' if low_ink else tint }}", stroke: "{{ gold }}", stroke-width: 0.6}
      - path: "{{ effect_glyphs[of] | default(other_glyph) }}"
        inset: 2
        stroke: "{{ ink if low_ink else paper }}"
        stroke-width: 0.95
        cap: round
        join: round

  ribbon:
    with: {label: , tint: }
    canvas: 58 9
    draw:
      - path: M0 2.2H7V9H0L2 5.6ZM58 2.2H51V9H58L56 5.6Z
        fill: "{{ 'white' if low_ink else tint | darken(0.3) }}"
        stroke: "{{ gold }}"
        stroke-width: 0.25
      - shape: rectangle
        inset: 0 3.6 1.6
        fill: "{{ 'white' if low_ink else tint }}"
        stroke: "{{ gold }}"
        stroke-width: 0.35
      - text: "{{ label }}"
        style: display
        inset: 0.3 5 1.6
        size: 12
        min-size: 7.5
        wrap: true
        line-height: 0.95
        colour: "{{ ink if low_ink else '#fff8e4' }}"

  ornament:
    canvas: 50 2
    draw:
      - {path: M0 1H22M28 1H50, stroke: "{{ gold }}", stroke-width: 0.2}
      - {path: M25 0 26.6 1 25 2 23.4 1Z, fill: "{{ gold }}"}
