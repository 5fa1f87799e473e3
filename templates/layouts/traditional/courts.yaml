# The part `court` draws a jack, queen or king. Each figure is drawn twice, once upside down.
vars:
  gold: "#e9b949"
  line: "#2a2433"
  robe: "{{ {'hearts': '#c22a2e', 'diamonds': '#d9662b', 'clubs': '#2c7561', 'spades': '#2b4a86'}[suit] }}"
  trim: "{{ {'hearts': '#2b4a86', 'diamonds': '#6b2f5e', 'clubs': '#8f2b36', 'spades': '#c22a2e'}[suit] }}"
  skin: "{{ {'hearts': '#f7d9bb', 'diamonds': '#d9a273', 'clubs': '#b47c52', 'spades': '#f1cba5'}[suit] }}"
  hair: "{{ {'hearts': '#c98a2e', 'diamonds': '#5a3420', 'clubs': '#33282b', 'spades': '#8a4a26'}[suit] }}"
styles:
  inked: {stroke: "{{ line }}", stroke-width: 0.25, join: round, cap: round}
parts:
  court:
    canvas: 37 68
    draw:
      - {shape: rectangle, radius: 2, fill: "#f6ecd2"}
      - repeat: 2
        rotate: "{{ loop.index0 * 180 }}"
        group:
          - {use: "{{ rank | lower }}"}
          - {use: pip, x: 5.2, y: 5.4, size: 6.6}
      - {shape: rectangle, height: 3, style: inked, fill: "{{ gold }}"}
      - {shape: diamond, repeat: 9, x: "{{ item * 3.7 }}", size: 2, fill: "{{ trim }}"}
      - {shape: rectangle, radius: 2, style: inked}
  bust:
    - {path: M2 34 C2 27 6 24 14 22 L23 22 C31 24 35 27 35 34 Z, style: inked, fill: "{{ robe }}"}
    - {path: M13 22.3 L24 22.3 L22 34 L15 34 Z, style: inked, fill: "{{ trim }}"}
    - {path: M10.4 23.1 L13 22.3 L15 34 L12.4 34 Z M26.6 23.1 L24 22.3 L22 34 L24.6 34 Z, style: inked, fill: "{{ gold }}"}
    - {shape: star, sides: 4, repeat: [[6.5, 30.3], [9.3, 27], [27.7, 27]], x: "{{ item[0] }}", y: "{{ item[1] }}", size: 2.2, fill: "{{ gold }}"}
    - {path: M16.3 19 L20.7 19 L21.3 22.3 Q18.5 25.6 15.7 22.3 Z, style: inked, fill: "{{ skin }}"}
    - {path: M13.7 10 L23.3 10 L23.3 15.5 C23.3 23 13.7 23 13.7 15.5 Z, style: inked, fill: "{{ skin }}"}
    - {path: M15.2 13.1 Q16.3 12.4 17.4 13.1 M19.6 13.1 Q20.7 12.4 21.8 13.1 M18.5 14.6 L17.9 16.8 L18.9 16.8, style: inked}
    - {shape: circle, repeat: [16.4, 20.6], x: "{{ item }}", y: 14.3, size: 0.9, fill: "{{ line }}"}
  king:
    - {path: M13.5 10 C11 14 12.5 17 10.8 20 Q12.5 22 15 20.5 L22 20.5 Q24.5 22 26.2 20 C24.5 17 26 14 23.5 10 Z, style: inked, fill: "#e6e2da"}
    - {use: bust}
    - {path: M13.7 15.5 Q15 18.3 18.5 17.4 Q22 18.3 23.3 15.5 C24 22 21 25 18.5 27 C16 25 13 22 13.7 15.5 Z, style: inked, fill: "#e6e2da"}
    - {path: M15.3 19.6 Q17.5 19.8 18.5 18.3 Q19.5 19.8 21.7 19.6 M17.6 20.4 L19.4 20.4, style: inked}
    - {path: M13.3 9 L11.6 3.6 L15.6 6.2 L18.5 2.4 L21.4 6.2 L25.4 3.6 L23.7 9 Z, style: inked, fill: "{{ gold }}"}
    - {path: M13 9 L24 9 L24 11 L13 11 Z, style: inked, fill: "{{ robe }}"}
    - {path: M30.4 25 L30.4 6.5 L31.6 3.5 L32.8 6.5 L32.8 25 Z M31.6 7 L31.6 25, style: inked, fill: "#dfe6ee"}
    - {path: M28 25 L35.2 25 L35.2 26.4 L32.3 26.4 L32.3 34 L30.9 34 L30.9 26.4 L28 26.4 Z, style: inked, fill: "{{ gold }}"}
    - {shape: ellipse, x: 31.6, y: 29.3, width: 3.6, height: 3.4, style: inked, fill: "{{ skin }}"}
  queen:
    - {path: M14 8.5 C9 12 13 17 9.5 24 L27.5 24 C24 17 28 12 23 8.5 Z, style: inked, fill: "{{ hair }}"}
    - {use: bust}
    - {path: M13.3 14.5 L13.3 9 L23.7 9 L23.7 14.5 Q22.5 11.3 18.5 10.6 Q14.5 11.3 13.3 14.5 Z, fill: "{{ hair }}"}
    - {path: M17 18.4 Q17.9 17.7 18.5 18.2 Q19.1 17.7 20 18.4 Q18.5 20 17 18.4 Z, fill: "#b3202c"}
    - {shape: circle, repeat: [-2, -1, 0, 1, 2], x: "{{ 18.5 + item * 1.5 }}", y: "{{ 26 - item * item * 0.5 }}", size: 1.3, fill: white}
    - {path: M13.8 9.4 L12.8 5 Q15.6 8 15.8 4.6 Q17.8 7.4 18.5 3.6 Q19.2 7.4 21.2 4.6 Q21.4 8 24.2 5 L23.2 9.4 Z, style: inked, fill: "{{ gold }}"}
    - {shape: circle, repeat: [-2, -1, 0, 1, 2], x: "{{ 18.5 + item * 2.8 }}", y: "{{ 3.3 + abs(item) * 0.75 }}", size: 1.3, style: inked, fill: white}
    - {path: M31 30 Q32.5 22 31.3 15 M31.7 23 Q35 22 35 18.5 Q32 19.5 31.7 23, style: inked, fill: "#4d9460"}
    - {shape: star, sides: 6, inner: 55%, radius: 0.9, x: 31.3, y: 13.5, size: 8.4, style: inked, fill: "{{ trim }}"}
    - {shape: circle, x: 31.3, y: 13.5, size: 2.2, style: inked, fill: "{{ gold }}"}
    - {shape: ellipse, x: 31.2, y: 29.3, width: 3.2, height: 3.2, style: inked, fill: "{{ skin }}"}
  jack:
    - {path: M13.5 10 C11.5 12 12 16 11.4 18.6 Q13 20.4 15 19 L22 19 Q24 20.4 25.6 18.6 C25 16 25.5 12 23.5 10 Z, style: inked, fill: "{{ hair }}"}
    - {use: bust}
    - {path: M16.9 18.3 Q18.5 19.5 20.1 18.3, style: inked}
    - {path: M15.7 21.4 L18.5 24 L15.5 26 L13 22.3 Z M21.3 21.4 L18.5 24 L21.5 26 L24 22.3 Z, style: inked, fill: white}
    - {path: M20 7 C20 3 24 1.4 28 2 C27 5 24 7 20 7 Z, style: inked, fill: white}
    - {path: M13.4 9.6 C8.5 7.5 13 4.6 18.5 4.8 C24 4.6 27.6 7.5 23.6 9.6 Z, style: inked, fill: "{{ robe }}"}
    - {path: M13.1 9.3 L23.9 9.3 L23.9 11 L13.1 11 Z, style: inked, fill: "{{ gold }}"}
    - {path: M31 34 L31 10 L32.2 10 L32.2 34 Z, style: inked, fill: "#a9743c"}
    - {path: M31.6 3 Q34.8 8 31.6 11.5 Q28.4 8 31.6 3 Z, style: inked, fill: "#dfe6ee"}
    - {path: M32.2 12.5 L36 13.5 L34.4 15 L36 16.5 L32.2 17.5 Z, style: inked, fill: "{{ trim }}"}
    - {shape: ellipse, x: 31.6, y: 29.3, width: 3.4, height: 3.2, style: inked, fill: "{{ skin }}"}
