"""The draw-game functions: check the input, then hand it to a solver."""

import math
from collections.abc import Iterable

from .._common.budget import Budget
from .._common.checks import read_memory_limit, real_number
from .._common.limits import DEFAULT_MEMORY_LIMIT, MAX_SCORE
from .._common.progress import Ticker
from .._common.types import Card, Deck, Number, Progress, Utility
from .._common.utility import CheckedUtility
from .._engines import backend
from .checked import CheckedGame, plain_counts
from .rules import NO_RULES, Rules
from .situation import Situation
from .solver import Goal
from .strategy import Advice, Strategy, advice_at, value_of


def advise(
    deck: Deck,
    hand: Iterable[Card],
    *,
    seen: Iterable[Card] = (),
    rules: Rules | None = None,
    utility: Utility | None = None,
    exact: bool = False,
    memory_limit: int = DEFAULT_MEMORY_LIMIT,
    progress: Progress | None = None,
) -> Advice:
    """Whether to draw or stop. `deck` is the whole deck; `hand` and `seen` come out of it.

    >>> advise([2, 2, 2, 2], [1], exact=True).draw_value
    Fraction(8, 3)
    """
    ticker = Ticker(progress)
    budget = Budget(read_memory_limit(memory_limit), ticker.report)
    advice = advice_at(
        Situation(CheckedGame(deck, rules), hand, seen), _goal(utility, exact), budget
    )
    ticker.finish()
    return advice


def solve(
    deck: Deck,
    *,
    rules: Rules | None = None,
    utility: Utility | None = None,
    exact: bool = False,
    memory_limit: int = DEFAULT_MEMORY_LIMIT,
    progress: Progress | None = None,
) -> Strategy:
    """The strategy with the highest expected score, or the highest expected `utility`.

    >>> solve([2, 2, 2, 2], exact=True).bust_probability
    Fraction(5, 21)
    """
    start = Situation(CheckedGame(deck, rules))
    return Strategy(start, _goal(utility, exact), read_memory_limit(memory_limit), progress)


def evaluate(
    deck: Deck,
    *,
    stay_at: float,
    rules: Rules | None = None,
    exact: bool = False,
    memory_limit: int = DEFAULT_MEMORY_LIMIT,
    progress: Progress | None = None,
) -> Strategy:
    """The strategy that draws until the score is `stay_at` or more.

    >>> evaluate([0, 2, 2, 2], stay_at=1, exact=True).expected_score
    Fraction(2, 1)
    """
    beyond_any_score = 2 * MAX_SCORE
    if stay_at not in (math.inf, -math.inf):
        stay_at = math.ceil(real_number(stay_at, "stay_at"))
    goal = Goal(bool(exact), None, int(max(-beyond_any_score, min(stay_at, beyond_any_score))))
    return Strategy(
        Situation(CheckedGame(deck, rules)), goal, read_memory_limit(memory_limit), progress
    )


def checked_score(
    deck: Deck, rules: Rules | None, exact: bool, memory_limit: int, progress: Progress | None
) -> Number:
    """The general path of `expected_score`."""
    ticker = Ticker(progress)
    score = optimal_score(
        deck, rules, exact, Budget(read_memory_limit(memory_limit), ticker.report)
    )
    ticker.finish()
    return score


def optimal_score(deck: Deck, rules: Rules | None, exact: bool, budget: Budget) -> Number:
    if (rules is None or rules is NO_RULES) and not exact:
        score = backend.draw.quick_score(plain_counts(deck))
        if score is not None:
            return score
    return value_of(advice_at(Situation(CheckedGame(deck, rules)), _goal(None, exact), budget))


def _goal(utility: Utility | None, exact: bool) -> Goal:
    return Goal(bool(exact), None if utility is None else CheckedUtility(utility, bool(exact)))
