"""A user's game as numbers: what the custom engine and its twin take."""

from array import array
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, chain
from typing import Any, NamedTuple, NoReturn, Protocol

from .._common.types import Number

NOWHERE = 0  # the ending of a draw that is not made, or not yet known
DRAWING = -1  # the option of taking a card
# An ending has no flags. LEADS_ON means that an option is a node in play.
IN_PLAY, DRAWS, LEADS_ON, ROLLS = 1, 2, 4, 8
EXPLORING = 0.6  # the share of a solve's progress that goes to finding the positions


class StateGraph:
    """The states, rolls and endings found so far, as nodes numbered from 1.

    A state picks one of its options, and a roll takes each with its chance. In `order`, a node
    comes after its options, except within a loop, whose nodes stand together.

    A kind is a set of cards that no state tells apart. The last kind is no card but the bottom
    of the pile, which is "drawn" once the pile is empty, and after which nothing draws.
    """

    def __init__(self, cards: int, exact: bool) -> None:
        self.exact = exact
        self.one: Number = Fraction(1) if exact else 1.0
        self.copies = [cards, 0] if cards else [0]  # of each kind
        self.after = [array("i", [NOWHERE]) for _ in self.copies]  # after[kind][state] is a node
        self.flags = array("B", [0])
        self.first_option = array("i", [0, 0])
        self.options = array("i")
        self.chances = self._numbers([])  # of a roll's options
        self.order, self.rank = array("i", [0]), array("i", [0])  # each the other's inverse
        self.loop_size = array("i", [0])  # 0 for a node that play cannot come back to

    def extend(self, options: list[Sequence[int]], rolls: dict[int, list[Number]]) -> None:
        """Add nodes. The engine's `sort_nodes` must follow, to flag the states and order all."""
        self.first_option.extend(accumulate(map(len, options), initial=self.first_option.pop()))
        self.options.fromlist(list(chain.from_iterable(options)))
        self.flags.frombytes(bytes(len(options)))
        for numbers in (*self.after, self.order, self.rank, self.loop_size):
            numbers.frombytes(bytes(numbers.itemsize * len(options)))
        if rolls:
            self.chances += self._numbers([0]) * (len(self.options) - len(self.chances))
        for node, chances in rolls.items():
            self.flags[node] = ROLLS
            self.chances[self._span(node)] = self._numbers(chances)

    def options_of(self, node: int) -> "array[int]":
        return self.options[self._span(node)]

    def outcomes_of(self, roll: int) -> list[tuple[int, Number]]:
        """Each option of a roll, with its chance."""
        span = self._span(roll)
        return list(zip(self.options[span], self.chances[span], strict=True))

    def _span(self, node: int) -> slice:
        return slice(self.first_option[node], self.first_option[node + 1])

    def _numbers(self, numbers: list[Any]) -> Any:
        return numbers if self.exact else array("d", numbers)


class Payoffs(NamedTuple):
    """What each ending is worth. Rounding grows with the `stakes` that can cancel each other."""

    worths: dict[int, Number]
    stakes: float


class EndlessPlay(Exception):
    """Play can go round these nodes for ever; by choice if that `is_stalling`."""

    def __init__(self, nodes: list[int], is_stalling: bool = False) -> None:
        self.nodes, self.is_stalling = nodes, is_stalling


class Usage(Protocol):
    """Where an engine reports its size."""

    def spare(self) -> int:
        """The bytes that the engine may hold in all."""

    def record(self, positions: int, memory: int, done: float) -> None:
        """Raises to refuse the game or to cancel."""

    def refuse(self, positions: int) -> NoReturn:
        """For an engine that needs more than is spare."""
