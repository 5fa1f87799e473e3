# A pawn or a cube, as a flat counter of its colour. The initial tells colours apart without them.
format: 1

vars:
  light: "{{ '#1d1f24' if low_ink else piece_colour | contrast('#1d1f24', 'white') }}"

background: "{{ 'white' if low_ink else piece_colour }}"

draw:
  - {name: rim, shape: outline, inset: 9%, stroke: "{{ light | alpha(0.7) }}", stroke-width: 0.3}
  - {name: initial, text: "{{ by_role.initial }}", inset: 22%, size: 42%, min-size: 4, weight: 800, align: centre, valign: middle, wrap: false, markup: false, colour: "{{ light }}"}
