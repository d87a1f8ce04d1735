"""Checks what a match or a position is set up with."""

from collections.abc import Iterable, Mapping
from typing import Any

from .._common.checks import points_value, show, whole_number
from .._common.limits import TooLargeError
from .._common.types import Card, Deck
from .._draw.cards import read_card
from .._draw.checked import CheckedGame
from ._hand import score_of
from ._round import RULES
from ._state import Counts

GOAL = 200  # the total that wins, by the published rules
MIN_PLAYERS, MAX_PLAYERS = 2, 18
MAX_CARDS = 10_000  # a position lists its pile card by card


def read_players(found: Any, what: str, seats: int | None = None) -> tuple[Any, ...]:
    """One item for each seat, of which there may be a known number."""
    if isinstance(found, str | bytes | set | frozenset) or not isinstance(found, Iterable):
        raise TypeError(f"{what} must be a list in seat order, not {type(found).__name__}")
    players = tuple(found)
    if seats is not None and (len(players) != seats or isinstance(found, Mapping)):
        raise ValueError(f"{what} must be a list of {seats}, one for each name, not {show(found)}")
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise ValueError(f"a match has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(players)}")
    return players


def read_names(found: object) -> tuple[str, ...]:
    names = read_players(found, "names")
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f"a player's name must be a str, not {show(name)}")
        if not name.strip():
            raise ValueError("a player's name is blank")
        if names.count(name) > 1:
            raise ValueError(f"two players are called {show(name)}")
    return tuple(map(str, names))


def read_seat(found: object, players: int, what: str = "the seat") -> int:
    seat = whole_number(found, what)
    if not 0 <= seat < players:
        raise ValueError(f"{what} must be from 0 to {players - 1}, not {show(found)}")
    return seat


def read_goal(found: object) -> int:
    return points_value(whole_number(found, "the goal", least=1), "the goal")


def read_total(found: object, what: str = "a total") -> int:
    return points_value(whole_number(found, what, least=0), what)


def read_match_deck(deck: Deck) -> Counts:
    game = CheckedGame(deck, RULES)
    if game.cards > MAX_CARDS:
        raise TooLargeError(f"the deck has {game.cards:,} cards; a match's limit is {MAX_CARDS:,}")
    if min(game.numbers.values(), default=0) < 0:
        raise ValueError("a match's deck cannot have a negative number")
    if not any(score_of((card,)) for card in game.counts):
        raise ValueError("the deck has no card that scores, so no one could win")
    return game.counts


def read_deck_card(found: object, deck: Counts) -> Card:
    if (type(found) is int or type(found) is str) and found in deck:  # by its true name already
        return found
    card = read_card(found)
    if card not in deck:
        raise ValueError(f"the deck has no card {show(card)}")
    return card
