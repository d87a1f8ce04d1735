"""The chances between rounds, which the totals alone decide.

The rounds that a player needs are close to normal in the root of the distance to the goal. So each
player has a strength that falls exponentially in that root, and wins about in proportion to it.
"""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from .._state import State
from .encoding import EncodedDeck, encoded


class Fit(NamedTuple):
    steepness: float  # for two players, and for each standard deviation of a round
    crowding: float  # the power of the number of players by which that changes
    cushion: float  # the mean rounds within which a shorter distance to the goal hardly helps
    bend: float  # how much less a middling lead is worth than a logistic curve would make it


FIT = Fit(2.40, -0.22, 0.56, 2.94)  # by benchmarks/fit_matches.py; no other constant is fitted


def strength_terms(deck: EncodedDeck, players: int) -> tuple[float, float, float]:
    """The steepness, the cushion and the bend as the engine takes them."""
    steepness = FIT.steepness * (players / 2) ** FIT.crowding * sqrt(deck.mean) / deck.deviation
    return steepness, FIT.cushion * deck.mean, FIT.bend


def chances_after_round(state: State, totals: Sequence[int]) -> list[float]:
    """If the round ends on these totals. One who has left cannot win, whatever their total."""
    in_match = {s: total for s, total in enumerate(totals) if state.seats[s].status != "left"}
    best = max(in_match.values())
    weights = {seat: 1.0 for seat, total in in_match.items() if total == best}
    if best < state.goal or len(weights) > 1:
        deck, goal = encoded(state.deck), max(state.goal, best + 1)
        steepness, cushion, bend = strength_terms(deck, len(in_match))
        terms = (best - goal) // deck.unit, steepness, cushion
        strengths = [
            deck.engine.strength((n - goal) // deck.unit, *terms) for n in in_match.values()
        ]
        for seat, strength in zip(in_match, strengths, strict=True):
            weights[seat] = deck.engine.bent(strength / sum(strengths), bend)
    whole = sum(weights.values())
    return [weights.get(seat, 0.0) / whole for seat in range(len(totals))]
