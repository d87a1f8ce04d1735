"""Small decks with no checks on the way."""

from __future__ import annotations

from ...._common.limits import MAX_COPIES
from ..plain.choose import SMALL_DECK
from ..plain.deck import MEAN, Deck
from ..plain.walk import walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ...._common.budget import Budget
    from ...objective import Objective
    from ...position import EngineRules
    from .advice import AdviceFields

QUICK_LENGTH = 256


def quick_score(deck: Any, rules: EngineRules, memory: int, /) -> float | None:
    """The expected score of a small, valid deck; None for any other, and here for most."""
    if type(deck) not in (list, tuple) or len(deck) > QUICK_LENGTH:
        return None
    if not all(type(count) is int and 0 <= count <= MAX_COPIES for count in deck):
        return None
    numbers = [(value, copies) for value, copies in enumerate(deck) if copies]
    max_cards, _, bonuses, _ = rules
    if len(numbers) > min(SMALL_DECK, max_cards) or bonuses:
        return None
    numerator, denominator = walk(Deck(numbers), MEAN, lambda seconds: None)
    return numerator / denominator


def with_fast_path(general: Any, no_rules: EngineRules, default_limit: int) -> Any:
    """`expected_score`, which is `general` with a short cut."""

    def expected_score(deck: Any, **options: Any) -> Any:
        score = None if options else quick_score(deck, no_rules, default_limit)
        return general(deck, **options) if score is None else score

    return expected_score


def quick_advice(
    deck: Any,
    rules: EngineRules,
    hand: object,
    seen: object,
    objective: Objective,
    budget: Budget,
    /,
) -> AdviceFields | None:
    """The compiled core's short cut past the checks; here it would save nothing."""
    return None
