"""Bots play many matches against each other."""

from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import count
from math import sqrt
from typing import NamedTuple

from .._common.budget import Budget
from .._common.checks import real_number, show, whole_number
from .._common.types import Deck, Progress
from . import _moves
from ._playing import last_state, read_bots, read_seed
from ._round import DECK
from ._settings import GOAL, read_goal, read_match_deck
from ._state import State
from ._workers import results_of
from .bots import Bot

DEALS_AT_A_TIME = 25  # for a worker, and between two looks at the margins
Z_95 = 1.959964


@dataclass(frozen=True)
class Standing:
    """One bot's result. Its true share is within `margin` of `share`, with 95% confidence.

    wins_by_seat: its wins from each seat, of which seat 0 is dealt first.
    mean_rounds: the mean length of all the matches.
    matches: how many were played.
    """

    bot: Bot
    wins: int
    share: float
    margin: float
    wins_by_seat: tuple[int, ...] = ()
    mean_rounds: float = 0.0
    matches: int = 0


class _Result(NamedTuple):
    place: int  # of the winner, among the bots as they were given
    seat: int
    rounds: int


def tournament(
    bots: Iterable[Bot],
    matches: int | None = None,
    *,
    margin: float | None = None,
    seed: int | None = None,
    workers: int = 1,
    goal: int = GOAL,
    deck: Deck = DECK,
    progress: Progress | None = None,
) -> tuple[Standing, ...]:
    """Each bot's standing, in the order given, after `matches` or once all are within `margin`.

    Each deal is played once for each bot, with the same shuffles and the seats turned by one.
    A seed repeats the standings, with any number of workers.
    """
    seated, workers = read_bots(bots), whole_number(workers, "workers", least=1)
    if (matches is None) == (margin is None):
        raise TypeError("give either matches, to play so many, or margin, to play until it is met")
    if matches is None:
        margin, step = _read_margin(margin), len(seated) * DEALS_AT_A_TIME
        batches = (range(first, first + step) for first in count(0, step))
    else:
        matches = whole_number(matches, "matches", least=1)
        step = len(seated) * min(DEALS_AT_A_TIME, -(-matches // (len(seated) * workers)))
        batches = (range(first, min(first + step, matches)) for first in range(0, matches, step))
        workers = min(workers, -(-matches // step))
    start = _moves.start(read_match_deck(deck), read_goal(goal), len(seated))
    work, tally = partial(_play_batch, seated, start, read_seed(seed)), _Tally(seated)
    with Budget(progress=progress) as budget, closing(results_of(work, batches, workers)) as played:
        for results in played:
            tally.add(results)
            if matches is not None:
                budget.report(tally.matches / matches)
            elif margin is not None:
                widest = max(standing.margin for standing in tally.standings())
                if widest <= margin:
                    break
                budget.report((margin / widest) ** 2)
    return tally.standings()


def _play_batch(bots: tuple[Bot, ...], start: State, seed: int, matches: range) -> list[_Result]:
    results = []
    for match in matches:
        deal, turned = divmod(match, len(bots))
        end = last_state(bots[turned:] + bots[:turned], start, f"{seed} {deal}")
        assert end.winner is not None
        results.append(_Result((end.winner + turned) % len(bots), end.winner, end.round))
    return results


class _Tally:
    """The results so far."""

    def __init__(self, bots: tuple[Bot, ...]) -> None:
        self.matches = self._rounds = 0
        self._bots = bots
        self._wins_by_seat = [[0] * len(bots) for _ in bots]
        # For each bot, how many deals gave it so many wins in so many matches.
        self._deals: list[Counter[tuple[int, int]]] = [Counter() for _ in bots]

    def add(self, results: list[_Result]) -> None:
        """They start with the first match of a deal."""
        self.matches += len(results)
        for place, seat, rounds in results:
            self._wins_by_seat[place][seat] += 1
            self._rounds += rounds
        for first in range(0, len(results), len(self._bots)):
            winners = [result.place for result in results[first : first + len(self._bots)]]
            for place, deals in enumerate(self._deals):
                deals[winners.count(place), len(winners)] += 1

    def standings(self) -> tuple[Standing, ...]:
        return tuple(map(self._standing, self._bots, self._wins_by_seat, self._deals))

    def _standing(self, bot: Bot, by_seat: list[int], deals: Counter[tuple[int, int]]) -> Standing:
        """The matches of one deal are not independent, so the spread is taken between deals."""
        wins, matches = sum(by_seat), self.matches
        share = wins / matches
        squares = sum(n * (won - share * played) ** 2 for (won, played), n in sorted(deals.items()))
        # As in Wilson's interval, the second term keeps a few like deals from seeming certain.
        margin = Z_95 * sqrt(squares / matches**2 + (Z_95 / (deals.total() + Z_95**2)) ** 2)
        return Standing(bot, wins, share, margin, tuple(by_seat), self._rounds / matches, matches)


def _read_margin(found: object) -> float:
    margin = real_number(found, "margin")
    if not 0 < margin < 1:
        raise ValueError(f"margin is a share between 0 and 1, such as 0.02, not {show(found)}")
    return float(margin)
