"""The draw game's functions. They check the input, and hand it to the engines."""

from collections.abc import Iterable

from .._common.budget import Budget
from .._common.limits import DEFAULT_MEMORY_LIMIT
from .._common.types import Card, Deck, Number, Progress, Utility
from .._engines import backend
from .advice import Advice, advice_at, value_of
from .checked import CheckedGame
from .objective import read_objective, read_stay_at
from .position import Position
from .reshuffle import advice_past_pile, take_discards
from .rules import Rules, engine_rules, read_rules
from .strategy import Strategy

_USUAL = Budget()  # a new one takes as long as a small game does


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
    if not exact and type(discards) in (list, tuple) and not discards:
        encoded, objective = engine_rules(read_rules(rules)), read_objective(utility, target, False)
        is_usual = progress is None and type(memory_limit) is int and memory_limit == _USUAL.memory
        budget = _USUAL if is_usual else Budget(memory_limit, progress)
        fields = backend.draw.quick_advice(deck, encoded, hand, seen, objective, budget)
        if fields is not None:
            budget.finish()
            return Advice(*fields)
    position = Position(CheckedGame(deck, rules), hand, seen)
    return advise_on(position, discards, utility, target, exact, memory_limit, progress)


def advise_on(
    position: Position,
    discards: Iterable[Card],
    utility: Utility | None,
    target: int | None,
    exact: bool,
    memory_limit: int,
    progress: Progress | None,
) -> Advice:
    counts, objective = take_discards(position, discards), read_objective(utility, target, exact)
    with Budget(memory_limit, progress) as budget:
        return advice_past_pile(position, counts, objective, budget)


def solve(
    deck: Deck,
    *,
    rules: Rules | None = None,
    utility: Utility | None = None,
    target: int | None = None,
    exact: bool = False,
    memory_limit: int = DEFAULT_MEMORY_LIMIT,
    progress: Progress | None = None,
) -> Strategy:
    """The strategy with the highest expected score, or the highest expected `utility`.

    `target` plays for the best chance of that score or more, as in `advise`.

    >>> solve([2, 2, 2, 2], exact=True).bust_probability
    Fraction(5, 21)
    """
    start = Position(CheckedGame(deck, rules))
    return Strategy(start, read_objective(utility, target, exact), memory_limit, progress)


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
    objective = read_stay_at(stay_at, exact)
    return Strategy(Position(CheckedGame(deck, rules)), objective, memory_limit, progress)


def checked_score(deck: Deck, rules: Rules | None, exact: bool, budget: Budget) -> Number:
    """The general path of `expected_score`."""
    start, objective = Position(CheckedGame(deck, rules)), read_objective(None, None, exact)
    return value_of(advice_at(start.encoded(), objective, budget), objective)
