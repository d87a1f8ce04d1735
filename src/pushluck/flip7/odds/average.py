"""Short cuts to the exact call for the most points, which a bot needs a hundred times a match."""

from functools import lru_cache
from math import comb

from ..._common.ties import beats
from ..._common.types import Card
from ..._draw.cards import FLIP_THREE, FREEZE, SECOND_CHANCE
from ..._draw.solving import advise
from .._hand import Hand, numbers_in, score_of
from .._round import _rules
from .._state import Counts, State, receivers
from .certain import next_card_stakes
from .scale import FULL_HAND


def is_clear_draw(state: State) -> bool:
    """Whether the numbers alone make one more card worth its risk, as they mostly do."""
    gain, loss = next_card_stakes(state)
    return gain > loss


def quick_call(state: State, memory_limit: int) -> bool | None:
    """Whether the player who has the choice draws, or None if that turns on a reshuffle."""
    hand, pile = state.seats[state.due].hand, state.next_pile
    is_alone = len(receivers(state.seats, FREEZE)) == 1
    return _close_call(hand, tuple(pile.items()), is_alone, pile is state.pile, memory_limit)


@lru_cache(maxsize=256)  # a tournament plays each deal once for every seat
def _close_call(
    hand: Hand, cards: tuple[tuple[Card, int], ...], is_alone: bool, reshuffles: bool, memory: int
) -> bool | None:
    pile = dict(cards)
    if "x0" not in pile and _one_card_pays(hand, pile, is_alone):
        return True
    if reshuffles and _may_run_out(hand, pile):
        return None
    deck = pile.copy()
    for card in hand:
        deck[card] += 1

    def draws(alone: bool) -> bool:
        return advise(deck, hand, rules=_rules(alone), memory_limit=memory).draw

    # Being alone only takes choices away, and is much slower to solve.
    return draws(alone=False) and (not is_alone or draws(alone=True))


def _one_card_pays(hand: Hand, pile: Counts, is_alone: bool) -> bool:
    """Whether drawing one card beats staying, where no card lowers a score."""
    score, held, cards = score_of(hand), numbers_in(hand), sum(pile.values())
    for_zero = score_of((*hand, 0)) - score
    for_each_point = score_of((*hand, 1)) - score - for_zero
    safe = []  # the copies of each card that is safe, and what it gains
    for card, copies in pile.items():
        if not copies or card in held or card == FLIP_THREE:
            continue
        if isinstance(card, int):
            safe.append((copies, for_zero + card * for_each_point))
        elif card in (SECOND_CHANCE, FREEZE):
            safe.append((copies, 0))
        else:
            safe.append((copies, score_of((*hand, card)) - score))
    flip_threes = pile.get(FLIP_THREE, 0) if is_alone else 0
    gain: float = sum([copies * points for copies, points in safe]) - flip_threes * score
    if SECOND_CHANCE not in hand:
        gain += gain * pile.get(SECOND_CHANCE, 0) / cards  # each is worth a card at no risk
        gain -= score * sum([pile[card] for card in held])
    if flip_threes and len(held) + 3 <= FULL_HAND and cards > 3:
        gain += flip_threes * _after_three(score, safe, cards - 1)
    return beats(score + gain / cards, score)


def _after_three(score: int, safe: list[tuple[int, int]], cards: int) -> float:
    """A floor on the mean score after three forced draws: it counts three different safe cards."""
    ways, points = [1, 0, 0, 0], [score, 0, 0, 0]  # of the sets of each size
    for copies, gain in safe:
        for size in (3, 2, 1):
            points[size] += copies * (points[size - 1] + gain * ways[size - 1])
            ways[size] += copies * ways[size - 1]
    return points[3] / comb(cards, 3)


def _may_run_out(hand: Hand, pile: Counts) -> bool:
    """False where the pile holds more duplicates than second chances could save."""
    numbers = [card for card, copies in pile.items() if copies and isinstance(card, int)]
    duplicates = sum([pile[card] - (card not in hand) for card in numbers])
    return duplicates <= pile.get(SECOND_CHANCE, 0) + (SECOND_CHANCE in hand)
