"""The engine for races; the twin of `compiled/race.pyx`."""

from .duel import Duel
from .player import Player, advance

__all__ = ["Duel", "Player", "advance"]
