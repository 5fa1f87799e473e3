# A token that is cut round whatever is drawn: its picture, or else a label with its name.
format: 1
include: parts

draw:
  - {name: picture, art: "{{ by_role.image }}", inset: 4%, colour: "{{ tint }}", essential: true}
  - name: label
    if: not by_role.image
    group:
      - {shape: rectangle, width: 92%, height: 50%, radius: 3, fill: "{{ tint }}"}
      - {text: "{{ by_role.name }}", style: centred, width: 80%, height: 40%, size: 12, min-size: 4, weight: 800, colour: "{{ on_tint }}"}
