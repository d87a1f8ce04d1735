"""What a batch asks about each of its decks."""

from typing import TYPE_CHECKING, Any, NamedTuple

from ..._common.budget import Share
from ..._common.types import Deck, Number, Progress
from ..._engines import backend
from ..._engines.objective import Objective
from ..checked import CheckedGame
from ..objective import read_objective, read_stay_at
from ..position import Position
from ..rules import Rules, engine_rules, read_rules
from ..score import optimal_score
from ..strategy import Strategy

if TYPE_CHECKING:
    from ..._engines.python.entry.batch import QuickRows

COLUMNS = ("expected_score", "bust_probability", "value")


class Question(NamedTuple):
    """With no objective it asks only for the best mean score, and otherwise for every column."""

    rules: Rules
    objective: Objective | None = None
    target: int | None = None

    @property
    def columns(self) -> tuple[str, ...]:
        return COLUMNS[:1] if self.objective is None else COLUMNS

    def quick_rows(
        self, decks: Any, pattern: Deck | None, memory: int, report: Progress
    ) -> "QuickRows":
        """The rows of the small, valid decks, straight from the engine."""
        asked = engine_rules(self.rules), self.objective, self.target
        return backend.draw.quick_rows(decks, pattern, *asked, memory, report)

    def row(self, deck: Deck, memory: int, report: Progress) -> tuple[Number, ...]:
        """The row of any deck, with every check."""
        if self.objective is None:
            return (optimal_score(deck, self.rules, False, Share(memory, report)),)
        play = Strategy(Position(CheckedGame(deck, self.rules)), self.objective, memory, report)
        value = play.value
        if self.target is not None and not self.objective.is_a_chance:
            value = play.distribution.at_least(self.target)
        return play.expected_score, play.bust_probability, value


def read_question(rules: Rules | None, target: int | None, stay_at: float | None) -> Question:
    best = read_objective(None, target, False)
    objective = best if stay_at is None else read_stay_at(stay_at, False)
    return Question(read_rules(rules), objective, None if target is None else best.threshold)
