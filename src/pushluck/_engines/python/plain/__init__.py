"""The forward sum for plain games, in whole numbers. `choose` is the way in."""
