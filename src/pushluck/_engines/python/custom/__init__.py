"""The engine for a user's own game; the twin of `compiled/custom.pyx`."""

from .numbering import merge_faces, number, open_states
from .order import sort_nodes
from .positions import Positions

__all__ = ["Positions", "merge_faces", "number", "open_states", "sort_nodes"]
