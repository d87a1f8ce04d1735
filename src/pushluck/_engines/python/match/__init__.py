"""The sums behind the chances of a match.

`model` and `endgame` are their own twins: Cython compiles each with the types in the .pxd beside
it, into `compiled/match/`. Only `primitives` is written twice.
"""
