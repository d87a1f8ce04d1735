# The forward sum for plain games. forward.pxi is what Python calls.
