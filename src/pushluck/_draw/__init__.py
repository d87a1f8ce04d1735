"""The draw game: cards, rules, action cards, strategies and batches."""
