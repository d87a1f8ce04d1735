"""Helpers for setting up a Flip 7 table."""

import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from pushluck import flip7

ALL_CARDS = [card for card, count in flip7.DECK.items() for _ in range(count)]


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
