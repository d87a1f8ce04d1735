"""The forward sum over a list of live hands: the method for small or scattered decks."""

from __future__ import annotations

from math import factorial, perm

from .deck import MEAN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from .deck import Deck
    from .rule import Hand

    Report = Callable[[float], object]  # gets the work so far, in seconds

BLOCK = 1024  # a longer list is halved, which bounds the memory
# In CPython 3.11 on a desktop: one turn of the comprehension below, making and summing a hand, and
# finding whether one more number ends the game.
VISIT_SECONDS, HAND_SECONDS, CHILD_SECONDS = 0.08e-6, 0.2e-6, 0.4e-6


def live_hands(deck: Deck, hand_seconds: float, report: Report) -> Iterator[list[Hand]]:
    """All the live hands, a block at a time.

    A hand's gain, worth - score * busts, only falls as it grows, and its score only rises. So
    every subset of a live hand is live, and play reaches it in any order of its cards.
    """
    live, seconds = deck.live, 0.0
    pending = [(0, [deck.first_hand])] if deck.is_live else []
    while pending:
        first, hands = pending.pop()
        for number in range(first, len(deck.kinds)):
            if len(hands) > BLOCK:
                pending.append((number, hands[len(hands) // 2 :]))
                del hands[len(hands) // 2 :]
            value, copies = deck.kinds[number]
            spare, bit, parents = copies - 1, 1 << number, hands
            loss, short = value * (copies + spare), live.stay_at - value
            if deck.room and deck.takes_room(number):
                extras, most = len(deck.extras), deck.room - 1
                parents = [hand for hand in hands if (hand[3] >> extras).bit_count() < most]
            children = [
                (smaller, score + value, busts + spare, held + bit, ways * copies)
                for gain, score, busts, held, ways in parents
                if (smaller := gain - loss - score * spare - busts * value) > 0 or score < short
            ]
            seconds += len(hands) * VISIT_SECONDS
            hands += filter(live.draws_on, children) if live.stay_at else children
        yield hands
        seconds += len(hands) * hand_seconds
        report(seconds)


def walk(deck: Deck, measure: int, report: Report) -> tuple[int, int]:
    """What play adds to the mean score, or its chance of a bust, as numerator and denominator.

    That is the sum of the live hands' gains, or busts, each times its chance.
    """
    totals = [0] * (len(deck.kinds) + 1)  # by size of hand
    of_gains = measure == MEAN
    for hands in live_hands(deck, HAND_SECONDS, report):
        for gain, _, busts, held, ways in hands:
            totals[held.bit_count()] += ways * (gain if of_gains else busts)
    return over_all_orders(totals, deck.cards)


def walk_endings(
    deck: Deck, busts: dict[int, int] | None, report: Report
) -> tuple[dict[int, int], int, int]:
    """In how many orders of the first cards it stops on each score, on a full hand, and in all.

    A game stops on a live hand's child that is not live. `busts`, if given, is filled with the
    orders that bust from each score.
    """
    numbers, live = range(len(deck.kinds)), deck.live
    orders, all_orders = orders_by_size(min(len(numbers), deck.cards - 1), deck.cards)
    stops: dict[int, int] = {}
    full = 0
    for hands in live_hands(deck, HAND_SECONDS + CHILD_SECONDS * len(numbers), report):
        for hand in hands:
            held, share = hand[3], orders[hand[3].bit_count()]
            if busts is not None and hand[2]:
                busts[hand[1]] = busts.get(hand[1], 0) + hand[2] * hand[4] * share
            for child in [deck.with_number(hand, n) for n in numbers if not held >> n & 1]:
                if not live.draws_on(child):
                    _, score, _, cards, ways = child
                    stops[score] = stops.get(score, 0) + ways * share
                    if deck.room and live.taken(cards) == deck.room:
                        full += ways * share
    return stops, full, all_orders


def orders_by_size(largest: int, cards: int) -> tuple[list[int], int]:
    """For hands of each size k, k! / (N (N-1) ... (N-k)), as numerators over one denominator."""
    numerators = [factorial(k) * perm(cards - k - 1, largest - k) for k in range(largest + 1)]
    return numerators, perm(cards, largest + 1)


def over_all_orders(totals: list[int], cards: int) -> tuple[int, int]:
    """The sum of the totals for each size, each times its chance."""
    largest = max((size for size, total in enumerate(totals) if total), default=-1)
    numerators, denominator = orders_by_size(largest, cards)
    return sum(total * ways for total, ways in zip(totals, numerators, strict=False)), denominator
