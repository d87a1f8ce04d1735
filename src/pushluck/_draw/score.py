"""`expected_score`. It loads with the package, so it imports the rest only when needed."""

from __future__ import annotations

from .._common.limits import DEFAULT_MEMORY_LIMIT
from .._engines import backend
from .._engines.objective import AVERAGE
from .encoding import PLAIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fractions import Fraction
    from typing import Literal, overload

    from .._common.budget import Budget
    from .._common.types import Deck, Number, Progress
    from .rules import Rules

if TYPE_CHECKING:  # mypy joins overloads to their function only from a block of their own

    @overload
    def expected_score(
        deck: Deck,
        *,
        rules: Rules | None = ...,
        exact: Literal[False] = ...,
        memory_limit: int = ...,
        progress: Progress | None = ...,
    ) -> float: ...
    @overload
    def expected_score(
        deck: Deck,
        *,
        rules: Rules | None = ...,
        exact: bool,
        memory_limit: int = ...,
        progress: Progress | None = ...,
    ) -> float | Fraction: ...


def expected_score(
    deck: Deck,
    *,
    rules: Rules | None = None,
    exact: bool = False,
    memory_limit: int = DEFAULT_MEMORY_LIMIT,
    progress: Progress | None = None,
) -> Number:
    """The mean score under optimal play: a float, or a Fraction if `exact`.

    `deck[v]` is the number of copies of `v`, or `deck` maps cards to counts.

    >>> round(expected_score([2, 2, 2, 2]), 6)
    2.857143
    """
    from .._common.budget import Budget

    with Budget(memory_limit, progress) as budget:
        return optimal_score(deck, rules, exact, budget)


def optimal_score(deck: Deck, rules: Rules | None, exact: bool, budget: Budget) -> Number:
    """The checks in Python load only for a deck that the compiled core does not read itself."""
    encoded = PLAIN if rules is None else getattr(rules, "_for_engines", None)
    if encoded is not None and not exact:
        fields = backend.draw.quick_advice(deck, encoded, (), (), AVERAGE, budget)
        if fields is not None:
            _, stop, draw, _ = fields
            return stop if draw is None else max(stop, draw)
    from .solving import checked_score

    return checked_score(deck, rules, exact, budget)


if not TYPE_CHECKING:
    _general, expected_score = (
        expected_score,
        backend.draw.with_fast_path(expected_score, PLAIN, DEFAULT_MEMORY_LIMIT),
    )
    expected_score.__wrapped__ = _general
    for _name in ("__module__", "__qualname__", "__doc__", "__annotations__"):  # functools is heavy
        setattr(expected_score, _name, getattr(_general, _name))


class CardDrawPoints:
    """The class that TopCoder's problem of this name asks for."""

    def expectedScore(self, count: Deck) -> float:
        """The same as `expected_score(count)`."""
        return expected_score(count)
