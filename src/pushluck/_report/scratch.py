"""What there is to say about a scratch card, as plain data."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from .. import Distribution, ScratchCard, Symbol, TooLargeError
from .._common.settings import setting
from .._common.types import Progress
from .._read.numbers import unmistakable
from .histogram import histogram, histogram_rows
from .numbers import Number, amount, chance_text, percent
from .table import Table

BUDGET_LEVELS = (0.95, 0.99, 0.999)
PAYOUT_ROWS = 30
SHUFFLED_APART = (
    "the budgets assume that each card is shuffled on its own, so the number of winners varies; "
    "a print run with a fixed number of winners never pays more than was printed"
)


class CardReport:
    """`figures` has the results under the API's names, and `notes` what the user should know.

    `run` is the distribution of what that many `cards` pay in all. `limits` are the keywords of a
    long call.
    """

    def __init__(
        self, card: ScratchCard, *, exact: bool = False, cards: int | None = None, **limits: Any
    ) -> None:
        if cards is not None and cards < 1:
            raise ValueError(f"{setting('cards')} must be 1 or more, not {cards}")
        self.card, self.notes = card, _notes(card)
        payout = partial(card.payout, exact, **limits)
        self.figures: dict[str, Any] = {
            "outcomes": card.outcomes(exact, **limits),
            "expected_prize": card.expected_prize(exact),
            "scratches": self._if_small(partial(card.scratches, exact), "the number of scratches"),
            "payout": payout() if cards else self._if_small(payout, "the payout"),
        }
        self.run: Distribution | None = None
        if cards:
            self._add_run(cards, Fraction if exact else float, limits)

    def _add_run(self, cards: int, kind: Callable[[Any], Number], limits: dict[str, Any]) -> None:
        run, margin = self.figures["payout"].estimate_total(cards, **limits)
        self.run = run
        self.notes.append(SHUFFLED_APART)
        if margin:
            self.notes.append(
                f"the run can pay too many amounts to list, so its budgets are estimates, "
                f"to within {_money(margin)}"
            )
        self.figures["total"] = {
            "cards": cards,
            "mean": kind(cards * self.card.expected_prize(True)),
            "quantiles": {level: kind(run.quantile(level)) for level in BUDGET_LEVELS},
            "margin": kind(margin),
        }

    def simulate(self, games: int, seed: int | None, progress: Progress) -> None:
        self.figures["simulate"] = self.card.simulate(games, seed, progress=progress)
        # A share varies most at one half, where 95% of samples fall within 0.98 / sqrt(games).
        self.notes.append(
            f"the simulated shares are a sample; each has a margin of at most "
            f"{98 / games**0.5:.2g} percentage points, at 95% confidence"
        )

    def summary(self) -> str:
        scratches = self.figures["scratches"]
        length = "" if scratches is None else f"; scratches: {amount(scratches.mean())}"
        length += " on average" if length and self.card.pays == "first" else ""
        return f"Expected prize: {amount(self.figures['expected_prize'])} a card{length}"

    def headlines(self) -> list[tuple[str, str]]:
        """The main figures, each after its label."""
        figures = [("Average prize", amount(self.figures["expected_prize"]))]
        if payout := self.figures["payout"]:
            won = sum(chance for paid, chance in payout.items() if paid > 0)
            figures.insert(0, ("Chance of a prize", percent(won)))
        if self.lengths:
            figures.append(("Average scratches", amount(self.lengths.mean())))
        return figures

    @property
    def lengths(self) -> Distribution | None:
        """The number of scratches, where it varies and is known."""
        return self.figures["scratches"] if self.card.pays == "first" else None

    def tables(self) -> list[Table]:
        outcomes = self.outcome_cells()
        tables = [
            Table("Odds", outcomes, "<".ljust(len(outcomes[0]), ">")),
            Table("What one card pays", self.payout_cells(), ">>>>"),
            self.lengths and histogram("How long a card takes", "scratches", self.lengths),
            Table("What the run pays", self.budget_cells(), "<>"),
        ]
        return [table for table in tables if isinstance(table, Table) and table.rows]

    def outcome_cells(self) -> list[list[str]]:
        """With its headings first, as are the others."""
        simulated = self.figures.get("simulate")
        rows = [["ends on" if self.card.pays == "first" else "pays", "prize", "chance", "1 in"]]
        rows[0] += ["simulated"] if simulated else []
        for name, chance in self.figures["outcomes"].items():
            prize = "" if name is None else _prize_text(self.card.symbols[name])
            share = [percent(simulated.get(name, 0), 2)] if simulated else []
            rows.append(
                [outcome_label(name), prize, chance_text(chance, 2), _one_in(chance), *share]
            )
        return rows

    def payout_cells(self) -> list[list[str]]:
        """Empty if the payout is left out, or if the card has no prizes."""
        payout = self.figures["payout"]
        if payout is None or not any(payout):
            return []
        return [["payout", "chance", "1 in", "at least"]] + [
            [name, chance_text(chance, 2), _one_in(chance), chance_text(at_least, 2)]
            for name, chance, at_least in payout_rows(payout)
        ]

    def budget_cells(self) -> list[list[str]]:
        """Empty unless `cards` was given."""
        if not (total := self.figures.get("total")):
            return []
        mean = total["mean"]
        return [
            [f"{total['cards']:,} card" + "s" * (total["cards"] > 1), "payout"],
            ["mean", str(mean) if isinstance(mean, Fraction) else _money(round(mean, 2) or mean)],
            *([f"{100 * q:g}% budget", _money(x)] for q, x in total["quantiles"].items()),
            *[["each to within", _money(total["margin"])]] * bool(total["margin"]),
        ]

    def _if_small(self, work: Callable[[], Distribution], what: str) -> Distribution | None:
        try:
            return work()
        except TooLargeError:
            self.notes.append(f"{what} is left out, as it can take too many values")
            return None


def payout_rows(payout: Distribution) -> Sequence[tuple[str, Number, Number]]:
    """As a histogram's rows, but each amount keeps its own for as long as they fit a screen."""
    if len(payout) > PAYOUT_ROWS:
        return histogram_rows(payout)
    return [(_money(x), chance, payout.at_least(x)) for x, chance in payout.items()]


def outcome_label(name: str | None) -> str:
    return "(nothing)" if name is None else name


def _notes(card: ScratchCard) -> list[str]:
    notes = [
        f"symbol {name!r} has a prize but no need, so it will never pay"
        for name, symbol in card.symbols.items()
        if symbol.prize and symbol.need is None and not isinstance(symbol.prize, Mapping)
    ]
    if card.pays != "first" and card.max_scratches is None:
        notes.append("with no limit on scratches every space shows, so every card pays the same")
    return notes


def _prize_text(symbol: Symbol) -> str:
    if isinstance(symbol.prize, Mapping):
        return " / ".join(map(_money, symbol.prize.values()))
    return _money(symbol.prize)


def _money(value: Any) -> str:
    text = f"{float(value):,.15g}"
    return unmistakable(text + "0" * (text[-2:-1] == "."))


def _one_in(chance: Number) -> str:
    if float(chance) < 1e-300:
        return "-"
    odds = 1 / float(chance)
    return f"{odds:,.0f}" if 1000 <= odds < 1e15 else f"{odds:.3g}"
