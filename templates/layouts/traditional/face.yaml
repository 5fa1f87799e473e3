# A traditional playing card, from the columns `rank` (2 to 10, jack, queen, king, ace) and `suit`.
include: [suits, courts]
vars:
  ink: "{{ '#c22a2e' if suit in ['hearts', 'diamonds'] else '#1c2230' }}"
  letter: "{{ rank | upper if rank | number else (rank | upper)[0] }}"
  # Where the pips lie, as [column, row]. The middle of the card is [0, 0].
  pips:
    "2": [[0, -3], [0, 3]]
    "3": [[0, -3], [0, 0], [0, 3]]
    "4": [[-1, -3], [1, -3], [-1, 3], [1, 3]]
    "5": [[-1, -3], [1, -3], [0, 0], [-1, 3], [1, 3]]
    "6": [[-1, -3], [1, -3], [-1, 0], [1, 0], [-1, 3], [1, 3]]
    "7": [[-1, -3], [1, -3], [0, -1.5], [-1, 0], [1, 0], [-1, 3], [1, 3]]
    "8": [[-1, -3], [1, -3], [0, -1.5], [-1, 0], [1, 0], [0, 1.5], [-1, 3], [1, 3]]
    "9": [[-1, -3], [1, -3], [-1, -1], [1, -1], [0, 0], [-1, 1], [1, 1], [-1, 3], [1, 3]]
    "10": [[-1, -3], [1, -3], [0, -2], [-1, -1], [1, -1], [-1, 1], [1, 1], [0, 2], [-1, 3], [1, 3]]
background: "#fffdf7"
draw:
  - canvas: 63.5 88.9
    group:
      - name: corners
        repeat: 2
        rotate: "{{ loop.index0 * 180 }}"
        group:
          - {text: "{{ letter }}", x: 7.6, y: 8.3, width: 11, height: 11, font: Fira Sans, weight: 600, size: 22,
             letter-spacing: -1, wrap: false, align: centre, valign: middle, colour: "{{ ink }}"}
          - {use: pip, x: 7.6, y: 16.2, size: 6.2}
      - name: pips
        use: pip
        repeat: pips[letter] | default([])
        x: "{{ 31.75 + item[0] * 11.5 }}"
        y: "{{ 44.45 + item[1] * 8.7 }}"
        size: 11.8
        rotate: "{{ 180 if item[1] > 0 else 0 }}"
      - name: ace
        if: letter == "A"
        size: 44
        group:
          - {shape: star, sides: 24, inner: 90%, radius: 0.6, fill: "#f6ecd2", stroke: "#d9a93f", stroke-width: 0.35}
          - {shape: circle, inset: 4, stroke: "#d9a93f", stroke-width: 0.2}
          - {use: pip, size: 24}
      - {name: court, use: court, if: "letter in ['J', 'Q', 'K']", width: 37, height: 68}
