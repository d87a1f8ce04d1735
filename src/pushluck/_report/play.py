"""What there is to say about the best play of a draw game, or of a user's own."""

from typing import TYPE_CHECKING, Any

from .. import Distribution, Rules
from .histogram import histogram
from .numbers import amount, chance_text
from .table import Table

if TYPE_CHECKING:
    from .. import GameStrategy, Strategy

FIELDS = ("expected_score", "value", "bust_probability", "full_hand_probability", "distribution")


class PlayReport:
    """`figures` has the results under the API's names. The strategy's memory is not held."""

    def __init__(
        self,
        best: "Strategy | GameStrategy[Any, Any]",
        target: int | None,
        rules: Rules | None = None,
    ) -> None:
        self.target = target
        self.scores: Distribution = best.distribution
        self.figures: dict[str, Any] = {
            name: getattr(best, name) for name in FIELDS if hasattr(type(best), name)
        }
        self._max_cards = rules.max_cards if rules else None

    def headlines(self) -> list[tuple[str, str]]:
        """The main figures, each after its label."""
        return [(label, text) for label, text, _ in self._main_figures(rounded=True)]

    def summary(self, *, rounded: bool = True) -> str:
        """The main figures in one line."""
        parts = [f"{text} {meaning}" for _, text, meaning in self._main_figures(rounded)]
        return f"Best play: {'; '.join(parts)}"

    def histogram(self) -> Table:
        return histogram("Scores with best play", "score", self.scores)

    def _main_figures(self, rounded: bool) -> list[tuple[str, str, str]]:
        """Each as its label, its text, and the words that follow it in a sentence."""

        def text(name: str) -> str:
            number = float(self.figures[name]) if rounded else self.figures[name]
            return amount(number) if name == "expected_score" else chance_text(number)

        target, most = self.target, self._max_cards
        figures = [
            ("Best average" if target is None else "Average", text("expected_score"), "on average"),
            ("Chance to bust", text("bust_probability"), "to bust"),
        ]
        if target is not None:
            figures.insert(0, (f"Best chance of {target}", text("value"), f"to reach {target}"))
        if most is not None:
            holding = f"to hold {most} numbers"
            figures.append((f"Chance {holding}", text("full_hand_probability"), holding))
        return figures


def unpaid_bonus(rules: Rules | None) -> str | None:
    """A remark on any bonus that the cap puts out of reach."""
    if rules is None or rules.max_cards is None:
        return None
    past = " or ".join(str(cards) for cards in sorted(rules.bonus) if cards > rules.max_cards)
    ending = f"the game ends at {rules.max_cards}"
    return f"the bonus for {past} cards can never pay, as {ending}" if past else None
