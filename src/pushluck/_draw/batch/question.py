"""What a batch asks about each of its decks."""

from typing import Any, NamedTuple

from ..._common.budget import Share
from ..._common.types import Deck, Number, Progress
from ..rules import Rules
from ..score import optimal_score
from ..solving import evaluate, solve

MEAN_ONLY = ("expected_score",)
SWEEP = ("expected_score", "bust_probability", "value")


class Question(NamedTuple):
    columns: tuple[str, ...]
    rules: Rules
    target: int | None = None
    stay_at: float | None = None

    def answer(self, deck: Deck, memory: int, report: Progress) -> tuple[Number, ...]:
        """The row for any deck, with every check."""
        if self.columns == MEAN_ONLY:
            return (optimal_score(deck, self.rules, False, Share(memory, report)),)
        options: dict[str, Any] = {"rules": self.rules, "memory_limit": memory, "progress": report}
        if self.stay_at is not None:
            play = evaluate(deck, stay_at=self.stay_at, **options)
        elif self.target is not None:
            play = solve(deck, target=self.target, **options)
        else:
            play = solve(deck, **options)
        if self.stay_at is None or self.target is None:
            value = play.value
        else:
            value = play.distribution.at_least(self.target)
        return play.expected_score, play.bust_probability, value
