# A figure that stands up: its picture or its initial, with its name along the foot.
format: 1
include: parts

vars:
  light: "{{ ink if low_ink else on_tint }}"
  foot: "{{ 8 if by_role.name else 0 }}"
  high: "{{ 25 * card.height / card.width }}"

background: "{{ 'white' if low_ink else pale }}"

draw:
  - name: figure
    if: not is_picture
    canvas: "25 {{ high }}"
    group:
      - {name: picture, art: "{{ by_role.image }}", top: 0, height: "{{ high - foot }}", fit: fill, focus: 50% 30%, if: not by_role.is_cut_out, essential: true}
      - {name: cut-out, art: "{{ by_role.image }}", top: 2, width: 21, height: "{{ high - foot - 3 }}", colour: "{{ deep }}", if: by_role.is_cut_out, essential: true}
      - {name: badge, shape: circle, y: "{{ (high - foot) / 2 }}", size: "{{ min(18, high - foot - 4) }}", fill: "{{ 'white' if low_ink else tint }}", stroke: "{{ deep }}", stroke-width: 0.4, if: not by_role.image}
      - {name: initial, text: "{{ by_role.initial }}", style: centred, y: "{{ (high - foot) / 2 }}", size: 30, width: 14, height: "{{ min(14, high - foot - 5) }}", weight: 800, wrap: false, markup: false, colour: "{{ light }}", if: not by_role.image}
      - {name: foot, shape: rectangle, bottom: 0, height: "{{ foot }}", fill: "{{ tint }}", if: by_role.name and not low_ink}
      - {name: title, text: "{{ by_role.name }}", style: centred, bottom: 1.2, width: 21, height: 6, size: 11, min-size: 4, weight: 800, line-height: 0.95, colour: "{{ light }}"}
  - {name: whole-picture, art: "{{ by_role.image }}", if: is_picture, fit: fill, essential: true}
