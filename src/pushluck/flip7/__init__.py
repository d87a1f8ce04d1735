"""Advice for the card game Flip 7, and a referee for whole matches."""

from ._entries import Event
from ._match import Match
from ._position import Player, Position
from ._round import DECK, RULES, advise, solve
from ._tracker import Tracker

__all__ = ["DECK", "RULES", "Event", "Match", "Player", "Position", "Tracker", "advise", "solve"]
