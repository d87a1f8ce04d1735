"""The exact call for the most points, with short cuts, as a bot needs a hundred a match."""

from contextlib import suppress
from functools import lru_cache
from math import comb

from ..._common.limits import TooLargeError
from ..._common.ties import beats
from ..._common.types import Card
from ..._draw.cards import FLIP_THREE, FREEZE, SECOND_CHANCE
from ..._draw.solving import advise
from .._hand import FULL_HAND, Hand, numbers_in, score_of
from .._round import _rules
from .._state import Counts, State, receivers
from .certain import cards_left, next_card_stakes
from .model import Model

# Any hand from one deck fits. A larger solve would keep a table waiting, so the model answers.
MAX_MEMORY = 128 * 2**20


def draws_for_average(state: State) -> bool:
    """Whether the player who has the choice draws, if no one else takes a card."""
    gain, loss = next_card_stakes(state)
    if gain > loss:  # the numbers alone make one more card worth its risk, as they mostly do
        return True
    hand, pile = state.seats[state.due].hand, state.next_pile
    is_alone = len(receivers(state.seats, FREEZE)) == 1
    with suppress(TooLargeError):
        call = _close_call(hand, tuple(pile.items()), is_alone, pile is state.pile)
        return _call_past_a_reshuffle(state, is_alone) if call is None else call
    return Model(state).draws_for_points()


def _call_past_a_reshuffle(state: State, is_alone: bool) -> bool:
    hand, deck, rules = state.seats[state.due].hand, cards_left(state), _rules(is_alone)
    for card in hand:
        deck[card] += 1
    return advise(deck, hand, discards=state.discards, rules=rules, memory_limit=MAX_MEMORY).draw


@lru_cache(maxsize=256)  # a tournament plays each deal once for every seat
def _close_call(
    hand: Hand, cards: tuple[tuple[Card, int], ...], is_alone: bool, reshuffles: bool
) -> bool | None:
    """None if the call turns on a reshuffle."""
    pile = dict(cards)
    if "x0" not in pile and _one_card_pays(hand, pile, is_alone):
        return True
    if reshuffles and _may_run_out(hand, pile):
        return None
    deck = pile.copy()
    for card in hand:
        deck[card] += 1

    def draws(alone: bool) -> bool:
        return advise(deck, hand, rules=_rules(alone), memory_limit=MAX_MEMORY).draw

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
