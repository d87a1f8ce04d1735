"""Sums of independent results, for `Distribution`. Outcomes here are whole numbers."""
