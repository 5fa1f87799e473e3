# Fills the piece with the file named in its `picture` field. A portrait back is turned to fit a
# landscape deck.
draw:
  - {name: picture, art: "{{ picture }}", fit: fill, turn: "{{ 'auto' if card.is_back else 'none' }}"}
