"""The rows of a batch that need no checks and no plan."""

from __future__ import annotations

from .fast_path import quick_score

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from ...._common.types import Deck, Progress
    from ...objective import Objective
    from ...position import EngineRules

    QuickRows = tuple[Sequence[Sequence[float]], Sequence[int]]


def quick_rows(
    decks: Any,
    pattern: Deck | None,
    rules: EngineRules,
    objective: Objective | None,
    target: int | None,
    memory: int,
    report: Progress,
    /,
) -> QuickRows:
    """Columns that hold the answers for the small, valid decks, and the places of the others.

    `decks` is a list of decks or, with a `pattern`, a C-ordered int64 array of counts for that
    deck's cards. The one column is the best mean score. With an `objective` there are three:
    its mean, its chance of a bust, and its chance of the `target` or else the mean again.
    """
    scores, others = [0.0] * len(decks), []
    if objective is not None:  # the checks take little of the time here
        return [scores] * 3, range(len(decks))
    if isinstance(pattern, dict):
        return [scores], range(len(decks))
    for place, deck in enumerate(decks if pattern is None else decks.tolist()):
        report(0.0)
        score = quick_score(deck, rules, memory)
        if score is None:
            others.append(place)
        else:
            scores[place] = score
    return [scores], others
