# Fills the piece with the file named in its `picture` field. A portrait back is turned to fit a
# landscape deck. pnp sets `trim` for a picture that has bleed.
draw:
  - name: picture
    art: "{{ picture }}"
    fit: fill
    crop: "{{ trim | default('0% 0% 100% 100%') }}"
    turn: "{{ 'auto' if card.is_back else 'none' }}"
