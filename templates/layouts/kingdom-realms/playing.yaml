# A playing card. The rules give it `piece`; the strips at both ends show all that matters in a lane.
include: [theme]
vars:
  tint: "{{ inks[piece.colour] | default(other_ink) }}"
  robes:
    hearts: "#bd1f2d"
    diamonds: "#cf3a1e"
    stars: "#a3173f"
    spades: "#27334d"
    clubs: "#25382f"
    moons: "#332b55"
  robe: "{{ robes[piece.suit] | default(tint) if piece.colour in ['red', 'black'] else tint }}"
  skins: ["#f0c3a0", "#b9794f", "#e2a878", "#8d5a3b", "#f5d0b5", "#cf9468"]
  skin: "{{ skins[(values.rules.suits[piece.suit].number + piece.value) % skins | length] }}"
  portraits: [hide, swap, move, reveal, none]
  arch: M0 46V19C0 9.5 15 7 25 0 35 7 50 9.5 50 19V46Z

parts:
  strip:
    canvas: 56.5 11
    draw:
      - row:
          - {text: "{{ piece.value }}", style: numeral, size: 36, line-height: 0.8, padding: 0 0 1.2, colour: "{{ tint }}"}
          - {use: suit, with: {of: "{{ piece.suit }}"}, size: 7.4}
        left: 0.8
        width: 24
        gap: 0.9
      - row:
          - {text: "{{ piece.colour }}", style: display, size: 7.5, colour: "{{ tint }}"}
          - {use: suit, with: {of: "{{ piece.suit }}"}, size: 3.6}
        right: 0.8
        top: 1.2
        height: 5
        width: 22
        gap: 0.9
        justify: end

background: "{{ paper }}"
draw:
  - canvas: 63.5 88.9
    group:
      - {shape: rectangle, inset: 2.3, radius: 2, stroke: "{{ gold }}", stroke-width: 0.25}
      - {name: top, use: strip, top: 3.3, width: 56.5, height: 11}
      - {name: bottom, use: strip, bottom: 3.3, width: 56.5, height: 11, rotate: 180}

      - name: portrait
        top: 8.5
        width: 50
        height: 46
        if: not low_ink
        clip: "{{ arch }}"
        group:
          - shape: rectangle
            fill:
              radial: ["{{ '#ffd9b0' if piece.colour == 'red' else robe | mix('#cfe6f2', 0.9) }}",
                       "{{ robe | mix('#f0705a' if piece.colour == 'red' else '#6f93b8', 0.6) }}"]
              centre: 50% 40%
          - {art: characters/backdrop.svg, colour: "{{ robe }}"}
          - {art: characters/head.svg, colour: "{{ skin }}"}
          - {art: "characters/{{ piece.effect if piece.effect in portraits else 'none' }}.svg", colour: "{{ robe }}"}
          - {shape: circle, y: 38.8, size: 7, fill: "{{ paper }}", stroke: "{{ gold }}", stroke-width: 0.5}
          - {use: suit, with: {of: "{{ piece.suit }}"}, y: 38.8, size: 4.3}
      - {use: suit, with: {of: "{{ piece.suit }}"}, if: low_ink, y: 34, size: 15}
      - {path: "{{ arch }}", top: 8.5, width: 50, height: 46, stroke: "{{ gold }}", stroke-width: 0.6, join: round}

      - name: title
        use: ribbon
        with:
          label: "{{ piece.character or piece.value }} of {{ piece.suit | title }}"
          tint: "{{ robe }}"
        top: 52
        width: 58
        height: 9

      - {use: effect, with: {of: "{{ piece.effect }}", tint: "{{ robe }}"}, left: 5.5, y: 68, size: 9.5}
      - name: effect
        text: "**{{ piece.title }}.** {{ piece.text }}"
        inset: 61.5 4.5 14.4 17
        size: 9.5
        valign: middle
