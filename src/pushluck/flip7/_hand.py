"""A hand of Flip 7, as a tuple of cards by their true names."""

from collections.abc import Mapping
from functools import lru_cache

from .._common.actions import Outcome, outcome
from .._common.checks import show
from .._common.types import Card
from .._draw.cards import FLIP_THREE, FREEZE, SECOND_CHANCE, read_card
from .._draw.checked import CheckedGame
from .._draw.rules import hand_score
from ._round import RULES

Hand = tuple[Card, ...]
ATTACKS = (FREEZE, FLIP_THREE)  # the action cards that no hand holds
FULL_HAND = RULES.max_cards or 0  # numbers


def read_action(found: object) -> Card:
    card = read_card(found)
    if card not in (*ATTACKS, SECOND_CHANCE):
        raise ValueError(f"only an action card is given to a player, not {show(card)}")
    return card


def outcome_of(card: Card, hand: Hand) -> Outcome:
    """What becomes of a card that is drawn to this hand."""
    return outcome(card, isinstance(card, int) and card in hand, SECOND_CHANCE in hand)


@lru_cache(maxsize=4096)  # bots ask at every move
def score_of(hand: Hand) -> int:
    points = added = held = 0
    factor = 1
    for card in hand:
        if isinstance(card, int):
            points += card
            held += 1
        else:
            more, times = modifier_terms(card)
            added += more
            factor *= times
    return hand_score(RULES, points, factor, added, held)


def round_score(hand: Hand, status: str) -> int:
    return 0 if status == "bust" else score_of(hand)


@lru_cache(maxsize=256)
def modifier_terms(card: str) -> tuple[int, int]:
    """What a card adds to a score, and what it multiplies the numbers by."""
    return CheckedGame({card: 1}, RULES).modifiers.get(card, (0, 1))


def numbers_in(hand: Hand) -> list[int]:
    return [card for card in hand if isinstance(card, int)]


def is_full(hand: Hand) -> bool:
    return len(hand) >= FULL_HAND and len(numbers_in(hand)) == FULL_HAND


def without(cards: Hand, card: Card) -> Hand:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def bust_chance(hand: Hand, pile: Mapping[Card, int]) -> float:
    """Of one card from the pile."""
    busts = 0 if SECOND_CHANCE in hand else sum([pile[card] for card in numbers_in(hand)])
    return busts / sum(pile.values()) if busts else 0.0
