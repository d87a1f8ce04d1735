"""Numbers in, numbers out. An engine knows no card names and never calls the layer above."""

# The role of a card, as in compiled/position.pxd.
NUMBER, ADDER, MULTIPLIER, SECOND_CHANCE, FLIP_THREE, FREEZE = range(6)
