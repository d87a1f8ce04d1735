"""The chances to win a match: exact in an endgame, and from a model before it."""
