"""Holds a solve to its limits while it runs, since its size cannot be known before."""

import sys
from gc import get_referents
from sys import getsizeof
from time import monotonic
from typing import NoReturn

from .._common.budget import Budget, size_text
from .._common.limits import TooLargeError

CHECK_INTERVAL = 0.02
NODE_BYTES = 150  # its share of a dict, two lists and the graph, measured with tracemalloc
_ROUNDING = 8  # on average, since blocks come in steps of 16 bytes
_ONE_OWNER = 3  # references: its owner's, a list's, and that of the call that counts them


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


class Meter:
    """Adds up the states' memory and the engine's. `patience` multiplies the time allowed."""

    def __init__(self, budget: Budget, patience: int) -> None:
        self.budget = budget
        self.states = 0
        self.due = 0.0  # when `check` should next be called, by `monotonic`
        self.has_stopped = False  # whether the exception on its way is a refusal or a cancellation
        self._patience = patience
        self._positions = self._graph_memory = self._engine_memory = 0
        self._done = 0.0

    def spare(self) -> int:
        return self.budget.memory - self._graph_memory

    def spend(self, memory: int) -> None:
        self._graph_memory += memory
        if self._graph_memory + self._engine_memory > self.budget.memory:
            self.refuse(self._positions)

    def add_state(self, state: object) -> None:
        self.states += 1
        self.spend(NODE_BYTES + own_size(state))

    def record(self, positions: int, memory: int, done: float) -> None:
        self._positions, self._engine_memory, self._done = positions, memory, done
        self.spend(0)
        self.check()

    def check(self) -> None:
        if self.budget.elapsed > self.budget.seconds * self._patience:
            self._refuse(self._positions, "the time allowed, which grows with memory_limit")
        self.has_stopped = True
        self.budget.report(self._done)
        self.has_stopped = False
        self.due = monotonic() + CHECK_INTERVAL

    def refuse(self, positions: int) -> NoReturn:
        self._refuse(positions, "the memory allowed")

    def _refuse(self, positions: int, limit: str) -> NoReturn:
        self.has_stopped = True
        raise TooLargeError(
            f"this game passed {limit}, after {self.states:,} states and {positions:,} positions; "
            f"memory_limit is {size_text(self.budget.memory)}. Keep less in the state, end "
            "hopeless lines early, use fewer kinds of card, or raise memory_limit"
        )
