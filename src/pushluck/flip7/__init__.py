"""Advice for the card game Flip 7, and a referee for whole matches."""

from . import bots
from ._draft import Misfit, MisfitError
from ._entries import Event
from ._legal import CardGoneError
from ._match import Match, Rewrite
from ._playing import play, play_on
from ._position import Player, Position
from ._round import DECK, RULES, advise, solve
from ._settings import GOAL
from ._sheet import SheetRow
from ._tournament import Standing, tournament
from ._tracker import Tracker
from .odds.chances import Aim, MatchAdvice

__all__ = [
    "DECK",
    "GOAL",
    "RULES",
    "Aim",
    "CardGoneError",
    "Event",
    "Match",
    "MatchAdvice",
    "Misfit",
    "MisfitError",
    "Player",
    "Position",
    "Rewrite",
    "SheetRow",
    "Standing",
    "Tracker",
    "advise",
    "bots",
    "play",
    "play_on",
    "solve",
    "tournament",
]
