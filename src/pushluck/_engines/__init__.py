"""Numbers in, numbers out. `compiled/` and `python/` have the same engines under the same names."""

# The role of a card, as in compiled/position.pxd.
NUMBER, ADDER, MULTIPLIER, SECOND_CHANCE, FLIP_THREE, FREEZE = range(6)
# What is asked about a plain game: its mean score, or the chance of a bust or of the target.
MEAN, BUSTS, SUCCESS = 1, 2, 4
