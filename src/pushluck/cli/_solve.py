"""The solve command, for any deck and for Flip 7."""

import sys
from argparse import Namespace
from collections.abc import Callable
from typing import Any

from .. import Rules, Strategy, evaluate, flip7, solve
from ._game import read_cards, read_game, read_options, read_utility
from ._options import Commands, add_game, add_goal, new_command
from ._output import (
    Number,
    ProgressLine,
    amount,
    chance_text,
    print_histogram,
    print_json,
    print_table,
    round_step,
)
from ._plot import plot_scores

STAY_AT_ROWS = 7
JSON_FIELDS = (
    "expected_score",
    "value",
    "bust_probability",
    "full_hand_probability",
    "distribution",
)


def add_command(commands: Commands) -> None:
    about = "the best strategy, its distribution, and what stay-at rules give up"
    parser = new_command(commands, "solve", run, about, "solve 1:4 5:2 +4:1 --max-cards 2")
    add_game(parser)
    add_goal(parser, plot=True)


def run(arguments: Namespace) -> None:
    target, deck, options = arguments.target, _deck_in_play(arguments), read_options(arguments)
    with ProgressLine("solving") as progress:
        best = solve(deck, utility=read_utility(arguments), progress=progress, **options)
        progress.label = "working out the distribution"
        scores = best.distribution
        progress.clear()
        if not arguments.json:  # now, since the stay-at rules take longest
            print(_summary(best, target, options["rules"], rounded=not arguments.exact))
            print_histogram(scores, "score")
            sys.stdout.flush()

        def worth_of(stay_at: int) -> Number:
            progress.label = f"trying stay at {stay_at}"
            rule = evaluate(deck, stay_at=stay_at, progress=progress, **options)
            return rule.value if target is None else rule.distribution.at_least(target)

        worths = _stay_at_rules(best, worth_of, target)

    # Below 0 only by rounding, since no rule beats the best play.
    losses = {n: best.value - min(worth, best.value) for n, worth in worths.items()}
    if arguments.json:
        stay_at = [{"stay_at": n, "value": worths[n], "gives_up": losses[n]} for n in worths]
        print_json({name: getattr(best, name) for name in JSON_FIELDS} | {"stay_at": stay_at})
    else:
        _print_stay_at(worths, losses, target)
    if arguments.plot:
        plot_scores(arguments.plot, scores, _summary(best, target, None, rounded=True), target)


def _deck_in_play(arguments: Namespace) -> Any:
    if not arguments.is_flip7:
        return read_game(arguments)[0]
    tracker, seen = flip7.Tracker(), read_cards(arguments.seen, None)
    tracker.see(*seen)
    return tracker.pile


def _summary(best: Strategy, target: int | None, rules: Rules | None, *, rounded: bool) -> str:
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


def _stay_at_rules(
    best: Strategy, worth_of: Callable[[int], Number], target: int | None
) -> dict[int, Number]:
    """The worth of round thresholds over the usual scores, and of the best one near them."""
    scores = best.distribution
    high = max(scores.quantile(0.9), target or 0, 1)
    step = round_step(high, STAY_AT_ROWS)
    worths = {n: worth_of(n) for n in range(step, high + step, step)}
    shown = set(worths)
    if target is not None:
        return dict(sorted((worths | {target: worth_of(target)}).items()))
    peak = max(sorted(worths), key=worths.__getitem__)
    while step > 1:
        step = (step + 1) // 2
        worths |= {n: worth_of(n) for n in (peak - step, peak + step) if n not in worths}
        peak = max(sorted(worths), key=worths.__getitem__)
    return {n: worths[n] for n in sorted(shown | {peak})}


def _print_stay_at(
    worths: dict[int, Number], losses: dict[int, Number], target: int | None
) -> None:
    rows = [["stay at", "average" if target is None else f"reaches {target}", "gives up", ""]]
    peak = max(sorted(worths), key=worths.__getitem__)
    for n, worth in worths.items():
        pair = float(worth), round(float(losses[n]), 9)
        cells = [f"{x:.2f}" if target is None else chance_text(x) for x in pair]
        rows.append([str(n), *cells, "best of these" * (n == peak)])
    print_table(rows, ">>><")
