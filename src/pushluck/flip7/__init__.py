"""Advice for the card game Flip 7."""

from ._round import DECK, RULES, advise, solve

__all__ = ["DECK", "RULES", "advise", "solve"]
