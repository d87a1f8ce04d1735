"""The draw game's engines; the twin of `compiled/draw.pyx`."""

from .forward import bust_chance, endings, expected_gain
from .quick import quick_array_scores, quick_score, quick_scores
from .table import Table

__all__ = [
    "Table",
    "bust_chance",
    "endings",
    "expected_gain",
    "quick_array_scores",
    "quick_score",
    "quick_scores",
]
