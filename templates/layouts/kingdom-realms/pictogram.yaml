# Draws the rows of signs that pnp/games/kingdom_realms/pictograms.py makes of a realm's row.
include: [theme]
vars:
  pawn: M0 3Q0 1.7 .8 1.5A.8 .8 0 1 1 1.6 1.5Q2.4 1.7 2.4 3Z

parts:
  pictogram:
    with: {signs: }
    canvas: 19 13
    draw:
      - row:
          - use: sign
            repeat: signs
            as: sign
            width: "{{ 5.8 if sign.kind != 'word' else 2.2 + 2.2 * sign.text | length }}"
            height: 13
        gap: "{{ 1.6 if signs | length == 2 else 0.3 }}"
        justify: centre

  # A sign's card is 5.6 by 7.8, with room above for a crown and below for its owner.
  sign:
    vars:
      accent: "{{ bright_gold if sign.is_crowned and not low_ink else 'white' }}"
    draw:
      - {use: "sign-{{ sign.kind }}", top: "{{ 2.8 - 1.7 * sign.lift }}", height: 7.8}
      - if: sign.is_crossed
        path: M0 10.8 5.8 2.6
        stroke: "{{ inks.red }}"
        stroke-width: 0.8
        cap: round
      - if: sign.is_crowned
        path: M1.1 2.3 .7 .2 2 1.1 2.9-.3 3.8 1.1 5.1 .2 4.7 2.3Z
        fill: "{{ accent }}"
        stroke: "{{ ink }}"
        stroke-width: 0.2
        join: round
      - if: sign.owner
        top: 10.9
        height: 2.4
        justify: centre
        gap: 0.3
        row:
          - {path: "{{ pawn }}", canvas: 2.4 3, width: 1.9, height: 2.4, if: sign.owner != 'them', fill: "{{ ink }}"}
          - {path: "{{ pawn }}", canvas: 2.4 3, width: 1.9, height: 2.4, if: sign.owner != 'you', fill: white, stroke: "{{ ink }}", stroke-width: 0.2}

  sign-card:
    vars:
      paint: "{{ inks.black if sign.colour == 'black' and not low_ink else '' }}"
      edge: "{{ inks[sign.colour] | default(other_ink) if sign.colour and not low_ink else ink }}"
    draw:
      - {shape: rectangle, style: small-card, fill: "{{ paint or accent }}", stroke: "{{ edge }}", stroke-width: "{{ 0.4 if sign.colour else 0.25 }}"}
      - text: "{{ sign.text }}"
        style: numeral
        size: "{{ 10 if sign.suit else 14 }}"
        inset: "0 0 {{ 3.4 if sign.suit else 0 }}"
        line-height: 0.9
        colour: "{{ 'white' if paint else ink }}"
      - use: suit
        if: sign.suit
        with: {of: "{{ sign.suit }}", tint: "{{ 'white' if paint else '' }}"}
        y: "{{ 5.7 if sign.text else 3.9 }}"
        size: "{{ 2.8 if sign.text else 4 }}"

  sign-back:
    draw:
      - {shape: rectangle, style: small-card, fill: "{{ '#dddddd' if low_ink else teal }}"}
      - {text: "{{ sign.text }}", style: numeral, size: 14, colour: "{{ ink if low_ink else bright_gold }}"}

  sign-word:
    draw:
      - {text: "{{ sign.text }}", style: numeral, size: 12, inset: 0 -1, if: sign.text != '→'}
      - {path: M.7 3.9H3.7M2.5 2.7 3.7 3.9 2.5 5.1, if: sign.text == '→', stroke: "{{ ink }}", stroke-width: 0.5, cap: round, join: round}

  sign-pile:
    draw:
      - shape: rectangle
        style: small-card
        repeat: sign.count
        x: "{{ 2.9 + (item - (sign.count + 1) / 2) * 0.8 }}"
        bottom: "{{ (sign.count - item) * 0.8 - 0.4 }}"
        width: 4.2
        height: 5.8
        fill: "{{ accent }}"

  sign-total:
    draw:
      - {shape: circle, y: 3.6, size: 6.8, fill: "{{ accent }}", stroke: "{{ ink }}", stroke-width: 0.25}
      - {text: "{{ sign.text }}", style: numeral, size: 11, inset: 0 -1 0.6}

  sign-banner:
    draw:
      - {path: M.6 0H5.2V7L2.9 5.2 .6 7Z, fill: "{{ 'white' if low_ink else inks.red }}", stroke: "{{ ink }}", stroke-width: 0.25, join: round}
      - {path: M-.1 0H5.9M2.9-1.4V0M2.9 5.2V9, stroke: "{{ ink }}", stroke-width: 0.45, cap: round}
      - {shape: star, sides: 4, y: 2.6, size: 3, fill: "{{ bright_gold }}"}

  sign-spark:
    draw:
      - {shape: circle, size: 10.4, fill: white, stroke: "{{ inks.red }}", stroke-width: 0.8}
      - {shape: star, sides: 8, inner: 50%, size: 7.6, fill: "{{ 'white' if low_ink else bright_gold }}", stroke: "{{ ink }}", stroke-width: 0.25, join: round}

styles:
  small-card: {width: 5.6, radius: 0.7, stroke: "{{ ink }}", stroke-width: 0.25}
