"""The draw-game functions: check the input, then hand it to a solver."""

import math
from collections.abc import Iterable
from decimal import Decimal
from numbers import Real

from .._common.budget import Budget
from .._common.checks import real_number, whole_number
from .._common.limits import DEFAULT_MEMORY_LIMIT, MAX_SCORE
from .._common.types import Card, Deck, Number, Progress, Utility
from .._common.utility import CheckedUtility, at_least
from .._engines import backend
from .advice import Advice, advice_at, value_of
from .checked import CheckedGame
from .position import Position
from .reshuffle import advice_past_pile, take_discards
from .rules import Rules, engine_rules, read_rules
from .solver import Objective
from .strategy import Strategy
from .ties import break_tie


def advise(
    deck: Deck,
    hand: Iterable[Card],
    *,
    seen: Iterable[Card] = (),
    discards: Iterable[Card] = (),
    rules: Rules | None = None,
    utility: Utility | None = None,
    target: int | None = None,
    exact: bool = False,
    memory_limit: int = DEFAULT_MEMORY_LIMIT,
    progress: Progress | None = None,
) -> Advice:
    """Whether to draw or stop. `deck` is the whole deck; `hand` and `seen` come out of it.

    So do `discards`, which are shuffled in when the pile runs out. `target` plays for the best
    chance of that score or more, and where the choices tie, for the better average.

    >>> advise([2, 2, 2, 2], [1], exact=True).draw_value
    Fraction(8, 3)
    """
    if has_no_options(discards, utility, target, exact, memory_limit, progress):
        fields = backend.draw.quick_advice(deck, engine_rules(read_rules(rules)), hand, seen)
        if fields is not None:
            return Advice(*fields)
    position = Position(CheckedGame(deck, rules), hand, seen)
    return advise_on(position, discards, utility, target, exact, memory_limit, progress)


def has_no_options(
    discards: object,
    utility: object,
    target: object,
    exact: bool,
    memory_limit: int,
    progress: object,
) -> bool:
    return (
        type(discards) in (list, tuple)
        and not (discards or exact)
        and utility is target is progress is None
        and memory_limit is DEFAULT_MEMORY_LIMIT
    )


def advise_on(
    position: Position,
    discards: Iterable[Card],
    utility: Utility | None,
    target: int | None,
    exact: bool,
    memory_limit: int,
    progress: Progress | None,
) -> Advice:
    counts = take_discards(position, discards)

    def ask(utility: Utility | None) -> Advice:
        return advice_past_pile(position, counts, read_objective(utility, exact), budget)

    with Budget(memory_limit, progress) as budget:
        if target is None:
            return ask(utility)
        if utility is not None:
            raise ValueError("give a utility or a target, not both")
        return break_tie(ask(at_least(whole_number(target, "target"))), lambda: ask(None))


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
    start = Position(CheckedGame(deck, rules))
    return Strategy(start, read_objective(utility, exact), memory_limit, progress)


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
    if not _is_infinite(stay_at):
        stay_at = math.ceil(real_number(stay_at, "stay_at"))
    objective = Objective(
        bool(exact), None, int(max(-beyond_any_score, min(stay_at, beyond_any_score)))
    )
    return Strategy(Position(CheckedGame(deck, rules)), objective, memory_limit, progress)


def checked_score(
    deck: Deck, rules: Rules | None, exact: bool, memory_limit: int, progress: Progress | None
) -> Number:
    """The general path of `expected_score`."""
    with Budget(memory_limit, progress) as budget:
        return optimal_score(deck, rules, exact, budget)


def optimal_score(deck: Deck, rules: Rules | None, exact: bool, budget: Budget) -> Number:
    if not exact:
        score = backend.draw.quick_score(deck, engine_rules(read_rules(rules)), budget.memory)
        if score is not None:
            return score
    objective = read_objective(None, exact)
    return value_of(advice_at(Position(CheckedGame(deck, rules)), objective, budget), objective)


def read_objective(utility: Utility | None, exact: bool) -> Objective:
    return Objective(bool(exact), None if utility is None else CheckedUtility(utility, bool(exact)))


def _is_infinite(number: object) -> bool:
    # A signalling NaN raises even on being compared.
    return (
        number.is_infinite()
        if isinstance(number, Decimal)
        else (isinstance(number, Real) and abs(number) == math.inf)
    )
