"""The forward sum over a list of live hands: the method for small or scattered decks."""

from __future__ import annotations

from math import factorial, perm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..plain_game import PlainGame

BLOCK = 1024  # a longer list is halved, which bounds the memory
# One turn of the comprehension below, and making and summing a hand, in CPython 3.11 on a desktop.
VISIT_SECONDS, HAND_SECONDS = 0.08e-6, 0.2e-6
TAKEN = 2**11  # a hand's `count` is its size, plus this for each number that takes up room


def walk(
    numbers: list[tuple[int, int]],
    score: int,
    busts: int,
    report: Callable[[float], object],
    extras: int = 0,
    room: int | None = None,
    of_busts: bool = False,
) -> tuple[int, int]:
    """What optimal play adds to `score`, or its chance of a bust, as numerator and denominator.

    A hand's gain, worth - score * busts, only falls as it grows. So drawing is right
    exactly while the gain is positive, every subset of such a live hand is live, and
    the answer is the sum of the live hands' gains, or busts, each times its chance.
    The first `extras` numbers take up no room. `report` gets the work so far, in seconds.
    """
    cards = busts + sum(copies for _, copies in numbers)
    gain = sum(value * copies for value, copies in numbers) - score * busts
    totals = [0] * (len(numbers) + 1)  # by size of hand
    pending = [(0, [(gain, score, busts, 0, 1)])] if gain > 0 else []
    seconds, full = 0.0, TAKEN * (room or TAKEN)
    while pending:
        first, hands = pending.pop()
        for place in range(first, len(numbers)):
            if len(hands) > BLOCK:
                pending.append((place, hands[len(hands) // 2 :]))
                del hands[len(hands) // 2 :]
            value, copies = numbers[place]
            spare, step = copies - 1, 1 + TAKEN * (room is not None and place >= extras)
            loss, most = value * (copies + spare), full - step
            seconds += len(hands) * VISIT_SECONDS
            hands += [
                (smaller, score + value, busts + spare, count + step, ways * copies)
                for gain, score, busts, count, ways in hands
                if (smaller := gain - loss - score * spare - busts * value) > 0 and count < most
            ]
        for gain, _, busts, count, ways in hands:
            totals[count % TAKEN] += ways * (busts if of_busts else gain)
        seconds += len(hands) * HAND_SECONDS
        report(seconds)
    return over_all_orders(totals, cards)


def orders_by_size(largest: int, cards: int) -> tuple[list[int], int]:
    """For hands of each size k, k! / (N (N-1) ... (N-k)), as numerators over one denominator."""
    numerators = [factorial(k) * perm(cards - k - 1, largest - k) for k in range(largest + 1)]
    return numerators, perm(cards, largest + 1)


def over_all_orders(totals: list[int], cards: int) -> tuple[int, int]:
    """The sum of the totals for each size, each times its chance."""
    largest = max((size for size, total in enumerate(totals) if total), default=-1)
    numerators, denominator = orders_by_size(largest, cards)
    return sum(total * ways for total, ways in zip(totals, numerators, strict=False)), denominator


def estimate_walk(game: PlainGame) -> float:
    """Roughly how many seconds the walk takes.

    It runs on one random hand from each class of like score, busts and room, weighted by
    the hands that it stands for.
    """
    samples = {(0, 0, 0): (1.0, game.worth - game.score * game.busts, game.score, game.busts)}
    visits, hands, random = 0.0, 1.0, 1
    for place, (value, copies) in enumerate(game.kinds):
        if hands > 1e16:
            return float("inf")
        visits += hands
        for (_, _, taken), (count, gain, score, busts) in list(samples.items()):
            gain -= score * (copies - 1) + value * (busts + 2 * copies - 1)
            taken += game.takes_room(place)
            if gain > 0 and taken != game.room:
                hands += count
                child = gain, score + value, busts + copies - 1
                group = (child[1] ** 2).bit_length(), (child[2] ** 2).bit_length(), taken
                known = samples.get(group, (0.0, *child))
                random = (random * 1664525 + 1013904223) % 2**32
                kept = child if random * (known[0] + count) < count * 2**32 else known[1:]
                samples[group] = (known[0] + count, *kept)
    return visits * VISIT_SECONDS + hands * HAND_SECONDS
