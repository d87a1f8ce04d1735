# Backward induction for every other draw game. table.pxi is what Python calls.
