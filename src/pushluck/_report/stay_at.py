"""What the simple rule "stay at N" gives up against the best play."""

import sys
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from .. import TooLargeError, evaluate
from .._read.text import Deck
from .histogram import round_step
from .numbers import Number, chance_text
from .play import PlayReport
from .table import Table

ROWS = 7
# All the rules share this time. Like the solver's own, it grows with a larger memory_limit.
SECONDS, DEFAULT_MEMORY = 3, 2 << 30
# With the processor's time, a busy machine prints the same; a browser has no such clock.
_clock = time.monotonic if sys.platform == "emscripten" else time.process_time


class StayAt(NamedTuple):
    stay_at: int
    value: Number
    gives_up: Number


def stay_at_rules(
    deck: Deck,
    best: PlayReport,
    *,
    progress: Callable[[float], object] | None = None,
    **options: Any,
) -> list[StayAt]:
    """Round thresholds, and the best one near them; `TooLargeError` past the budget."""
    target, most = best.target, best.figures["value"]
    seconds = SECONDS * max(1, options.get("memory_limit", 0) / DEFAULT_MEMORY)
    start = _clock()

    def watch(_: float) -> None:
        spent = (_clock() - start) / seconds
        if spent >= 1:
            raise TooLargeError(
                f"it takes over {seconds:.3g} s, which grows with the memory allowed"
            )
        if progress is not None:
            progress(spent)

    def value_of(stay_at: int) -> Number:
        rule = evaluate(deck, stay_at=stay_at, progress=watch, **options)
        return rule.value if target is None else rule.distribution.at_least(target)

    high = max(best.scores.quantile(0.9), target or 0, 1)
    try:
        values = _search(value_of, high, target)
    except TooLargeError as error:
        raise TooLargeError(f"the stay-at table is left out: {error}") from None
    # Below 0 only by rounding, since no rule beats the best play.
    return [StayAt(n, value, most - min(value, most)) for n, value in values.items()]


def _search(value_of: Callable[[int], Number], high: int, target: int | None) -> dict[int, Number]:
    step = round_step(high, ROWS)
    values = {n: value_of(n) for n in range(step, high + step, step)}
    shown = set(values)
    if target is not None:
        return dict(sorted((values | {target: value_of(target)}).items()))
    peak = max(sorted(values), key=values.__getitem__)
    while step > 1:
        step = (step + 1) // 2
        values |= {n: value_of(n) for n in (peak - step, peak + step) if n not in values}
        peak = max(sorted(values), key=values.__getitem__)
    return {n: values[n] for n in sorted(shown | {peak})}


def stay_at_table(rules: Sequence[StayAt], target: int | None) -> Table:
    rows = [["stay at", "average" if target is None else f"reaches {target}", "gives up", ""]]
    peak = max(rules, key=lambda rule: rule.value)
    for rule in rules:
        pair = float(rule.value), round(float(rule.gives_up), 9)
        cells = [f"{x:.2f}" if target is None else chance_text(x) for x in pair]
        rows.append([str(rule.stay_at), *cells, "best of these" * (rule is peak)])
    note = "Each draws until the hand is worth that much, and is set against best play."
    return Table("Stay-at rules", rows, ">>><", note=note)
