"""Helpers for setting up a Flip 7 table."""

import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from pushluck import flip7

ALL_CARDS = [card for card, count in flip7.DECK.items() for _ in range(count)]
SECOND, FREEZE, THREE = "second-chance", "freeze", "flip-three"
DECKS = [
    flip7.DECK,
    {card: 2 * copies for card, copies in flip7.DECK.items()},
    {**dict.fromkeys(range(9), 2), "x2": 2, "+3": 1, SECOND: 5, FREEZE: 3, THREE: 6},
    {1: 3, 2: 2, SECOND: 2, THREE: 1, FREEZE: 1},
]


def played(*moves, names="ABC", **settings):
    """A card, "stay", or [seat] to give."""
    match = flip7.Match(list(names), **settings)
    for move in moves:
        if isinstance(move, list):
            match.give(*move)
        else:
            match.stay() if move == "stay" else match.flip(move)
    return match


def hands(match):
    return [player.hand for player in match.position.players]


def all_but(*cards):
    return list((Counter(ALL_CARDS) - Counter(cards)).elements())


def in_four_threads(enter, cards):
    """Switching as often as Python can, so that a race shows."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(enter, cards))
    finally:
        sys.setswitchinterval(interval)
