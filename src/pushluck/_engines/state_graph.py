"""A user's game as numbers: what the custom engine and its twin take."""

from array import array
from math import inf
from typing import NoReturn, Protocol

from .._common.types import Number

NOWHERE = 0  # the ending of a draw that is not made, or not yet known
DRAWING = -1  # the option of taking a card
IS_STATE, DRAWS, LEADS_ON = 1, 2, 4  # flags; LEADS_ON means that an option is another state
EXPLORING = 0.6  # the share of a solve's progress that goes to finding the positions


class StateGraph:
    """The states and endings found so far, as nodes numbered from 1.

    A state's options have lower numbers than it has, so rising order is an order of induction.
    A kind is a set of cards that no state tells apart. The last kind is no card but the bottom
    of the pile, which is "drawn" once the pile is empty and always leads to an ending.
    """

    def __init__(self, cards: int, exact: bool) -> None:
        self.exact = exact
        self.copies = [cards, 0] if cards else [0]  # of each kind
        self.after = [array("i") for _ in self.copies]  # after[kind][state] is a node
        self.flags = array("B", [0])
        self.worths: list[Number] = [-inf]  # of endings
        self.options = array("i")
        self.first_option = array("i", [0, 0])

    def add(self, flags: int, worth: Number, options: list[int]) -> int:
        self.flags.append(flags)
        self.worths.append(worth)
        self.options.fromlist(options)
        self.first_option.append(len(self.options))
        return len(self.worths) - 1

    def options_of(self, node: int) -> "array[int]":
        return self.options[self.first_option[node] : self.first_option[node + 1]]


class Meter(Protocol):
    """Where an engine reports its size."""

    def spare(self) -> int:
        """The bytes that the engine may hold in all."""

    def record(self, positions: int, memory: int, done: float) -> None:
        """Raises to refuse the game or to cancel."""

    def refuse(self, positions: int) -> NoReturn:
        """For an engine that needs more than is spare."""
