"""Holds a solve to its limits while it runs, since its size cannot be known before."""

import sys
from collections.abc import Callable
from gc import get_referents
from sys import getsizeof
from time import monotonic
from typing import NoReturn

from .._common.budget import Budget, size_text
from .._common.limits import TooLargeError
from .._common.settings import setting

CHECK_INTERVAL = 0.02
LONG_LINE = 1000  # of states and rolls, with no card drawn
ENDLESS_SHARE = 1 / 60  # of the time allowed, which is a second by default
_ROUNDING = 8  # on average, since blocks come in steps of 16 bytes
_ONE_OWNER = 3  # references: its owner's, a list's, and that of the call that counts them
_CAP = "cap it: past some total or count, offer only moves that end the game"


def own_size(found: object) -> int:
    """The bytes of an object, and of the parts that it shares with no other."""
    if not hasattr(sys, "getrefcount"):  # PyPy measures nothing, so guess at a short tuple
        return 100
    size, parts = getsizeof(found) + _ROUNDING, get_referents(found)
    while _ONE_OWNER in (counts := list(map(sys.getrefcount, parts))):
        owned = [part for part, count in zip(parts, counts, strict=True) if count == _ONE_OWNER]
        size += sum(map(getsizeof, owned)) + _ROUNDING * len(owned)
        parts = get_referents(*owned)
    return size


class Usage:
    """Adds up the states' memory and the engine's. `patience` multiplies the time allowed."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.patience = 1
        self.on_check: Callable[[], None] | None = None  # a caller's own limit, which may raise
        self.states = self.positions = 0
        self.due = 0.0  # when `check` should next be called, by `monotonic`
        self.has_stopped = False  # whether the exception on its way is a refusal or a cancellation
        self._graph_memory = self._engine_memory = 0
        self._done = 0.0
        self.start_line()

    def spare(self) -> int:
        return self.budget.memory - self._graph_memory

    def spend(self, memory: int) -> None:
        self._graph_memory += memory
        if self._graph_memory + self._engine_memory > self.budget.memory:
            self.refuse(self.positions)

    def record(self, positions: int, memory: int, done: float) -> None:
        self.positions, self._engine_memory, self._done = positions, memory, done
        self.spend(0)
        self.check()

    def check(self) -> None:
        if self.budget.elapsed > self.budget.seconds * self.patience:
            self._refuse(self.positions, f"the time allowed, which grows with {_limit()}")
        self.has_stopped = True
        if self.on_check is not None:
            self.on_check()
        self.budget.report(self._done)
        self.has_stopped = False
        self.due = monotonic() + CHECK_INTERVAL

    def check_if_due(self) -> None:
        if monotonic() > self.due:
            self.check()

    def start_line(self) -> None:
        """A search begins of the moves and rolls that can follow without a draw."""
        self._line_started, self._early_depth = monotonic(), 0

    def check_line(self, depth: int, state: str) -> None:
        """A search that goes depth first soon finds a game's longest lines, unless it has none."""
        share = (monotonic() - self._line_started) / (ENDLESS_SHARE * self.budget.seconds)
        if share < 0.5:
            self._early_depth = max(self._early_depth, depth)
        elif share > 1 and depth > max(LONG_LINE, 1.25 * self._early_depth):
            self.has_stopped = True
            raise TooLargeError(
                f"this game seems to have no last state: after {depth:,} moves and rolls in a row "
                f"it still comes to new ones, such as {state}. To solve it, {_CAP}. To come back "
                f"to a position, give its state again. If the game does end, raise {_limit()}"
            )

    def refuse(self, positions: int) -> NoReturn:
        self._refuse(positions, "the memory allowed")

    def _refuse(self, positions: int, limit: str) -> NoReturn:
        self.has_stopped = True
        raise TooLargeError(
            f"this game passed {limit}, after {self.states:,} states and {positions:,} positions; "
            f"{_limit()} is {size_text(self.budget.memory)}. Keep less in the state, end "
            f"hopeless lines early, use fewer kinds of card, or raise {_limit()}. If the game "
            f"has no last state, {_CAP}"
        )


def _limit() -> str:
    return setting("memory_limit")
