"""The engine for a user's own game; the twin of `compiled/custom.pyx`."""

from .order import sort_nodes
from .positions import Positions

__all__ = ["Positions", "sort_nodes"]
