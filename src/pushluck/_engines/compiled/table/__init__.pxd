# Backward induction, for every draw game that is not plain.
