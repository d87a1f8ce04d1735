"""Solves a draw game, whether any deck or Flip 7, and reports on it."""

import sys
from argparse import Namespace
from typing import Any

from .. import Rules, TooLargeError, advise, flip7, solve
from .._read.text import Card
from .._report.numbers import Number, amount, chance_text
from .._report.stay_at import stay_at_cells, stay_at_table
from ._game import read_cards, read_game, read_utility
from ._output import ProgressLine, note, print_histogram, print_json, print_table
from ._plot import plot_scores

JSON_FIELDS = (
    "expected_score",
    "value",
    "bust_probability",
    "full_hand_probability",
    "distribution",
)


def run(arguments: Namespace) -> None:
    (deck, options), target = read_game(arguments), arguments.target
    if arguments.is_flip7:
        deck = _flip7_pile(read_cards(arguments.seen, None))
    with ProgressLine("solving") as progress:
        best = solve(deck, utility=read_utility(arguments), progress=progress, **options)
        progress.label = "working out the distribution"
        scores = best.distribution
        progress.clear()
        if not arguments.json:  # now, since the stay-at rules take longest
            print(summary(best, target, options["rules"], rounded=not arguments.exact))
            print_histogram(scores, "score")
            sys.stdout.flush()
        progress.label = "trying stay-at rules"
        try:
            table = stay_at_table(deck, best, target, progress=progress, **options)
        except TooLargeError as error:
            table = []
            progress.clear()
            note(f"the stay-at table is left out: {error}")

    if arguments.json:
        stay_at = [rule._asdict() for rule in table]
        print_json({name: getattr(best, name) for name in JSON_FIELDS} | {"stay_at": stay_at})
    elif table:
        print_table(stay_at_cells(table, target), ">>><")
    if arguments.plot:
        plot_scores(arguments.plot, scores, summary(best, target), target)


def _flip7_pile(seen: list[Card]) -> dict[Card, int]:
    # A game of one draw costs nothing, and refuses a wrong card in the words of `flip7 advise`.
    advise(flip7.DECK, [], seen=seen, rules=Rules(max_cards=1))
    tracker = flip7.Tracker()
    tracker.see(*seen)
    return dict(tracker.pile)


def summary(
    best: Any, target: int | None, rules: Rules | None = None, *, rounded: bool = True
) -> str:
    """The best play in one line, for the strategy of any game."""

    def show(number: Number) -> Number:
        return float(number) if rounded else number

    parts = [
        f"{amount(show(best.expected_score))} on average",
        f"{chance_text(show(best.bust_probability))} to bust",
    ]
    if target is not None:
        parts.insert(0, f"{chance_text(show(best.value))} to reach {target}")
    if rules is not None and rules.max_cards is not None:
        parts.append(
            f"{chance_text(show(best.full_hand_probability))} to hold {rules.max_cards} numbers"
        )
    return f"Best play: {'; '.join(parts)}"
