# Backward induction for a game that the user describes. custom.pyx is what Python calls.
