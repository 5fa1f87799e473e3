vars: {cream: "{{ 'black' if low_ink else '#fff3d1' }}"}
background: {radial: ["{{ 'white' if low_ink else '#4f8f4f' }}", "{{ 'white' if low_ink else '#24553a' }}"]}
draw:
  - {shape: outline, inset: 3.5, stroke: "{{ cream }}", stroke-width: 0.4}
  - repeat: 14
    rotate: "{{ item * 360 / 14 }}"
    y: 36
    size: 47
    group:
      - {icon: "{{ 'leaf' if item is odd else 'flower' }}", top: 0, size: "{{ 9 if item is odd else 6.5 }}",
         colour: "{{ '#b3d493' if item is odd else '#f6b8d2' }}"}
  - {icon: butterfly, y: 36, size: 19, colour: "{{ cream }}"}
  - {text: "{{ game.title }}", y: 72, width: 52, height: 14, font: Lilita One, size: 28, align: centre, valign: middle, colour: "{{ cream }}"}
