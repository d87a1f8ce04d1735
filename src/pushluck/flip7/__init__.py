"""Advice for the card game Flip 7."""

from ._round import DECK, RULES, advise, solve
from ._tracker import Tracker

__all__ = ["DECK", "RULES", "Tracker", "advise", "solve"]
