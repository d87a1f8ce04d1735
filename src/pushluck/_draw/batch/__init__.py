"""Many decks at once: `expected_scores` and `sweep`."""
