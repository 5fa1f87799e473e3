# The part `pip` draws the sign of the card's `suit`, in the colour `ink`.
vars:
  signs:
    hearts: M50 96 C38 74 4 56 4 29 C4 0 42 -4 50 25 C58 -4 96 0 96 29 C96 56 62 74 50 96 Z
    diamonds: M50 0 Q67 28 89 50 Q67 72 50 100 Q33 72 11 50 Q33 28 50 0 Z
    spades: >-
      M50 0 C60 22 94 38 94 61 C94 83 64 89 53 70 C54 84 58 92 67 99 L33 99 C42 92 46 84 47 70
      C36 89 6 83 6 61 C6 38 40 22 50 0 Z
    clubs: >-
      M50 2 C74 2 80 30 61 45 C80 32 98 44 98 61 C98 86 64 90 53 66 C53 83 58 92 67 99 L33 99
      C42 92 47 83 47 66 C36 90 2 86 2 61 C2 44 20 32 39 45 C20 30 26 2 50 2 Z
parts:
  pip:
    - {path: "{{ signs[suit] }}", canvas: 100 100, fill: "{{ ink }}"}
