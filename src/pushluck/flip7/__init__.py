"""Advice for the card game Flip 7, and a referee for whole matches."""

from . import bots
from ._entries import Event
from ._match import Match
from ._position import Player, Position
from ._round import DECK, RULES, advise, solve
from ._tournament import Standing, play, tournament
from ._tracker import Tracker

__all__ = [
    "DECK",
    "RULES",
    "Event",
    "Match",
    "Player",
    "Position",
    "Standing",
    "Tracker",
    "advise",
    "bots",
    "play",
    "solve",
    "tournament",
]
