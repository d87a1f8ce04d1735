"""Gives each state, roll and ending of a game a number."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from .._engines.state_graph import DRAWING
from .description import Call, check_outcome, read_score
from .dice import Roll
from .moves import DRAW, Bust, End
from .usage import Usage, own_size

# Measured with tracemalloc. A node's share is of a dict, the lists and the graph.
NODE_BYTES, ENDING_BYTES, ROLL_BYTES = 260, 350, 700
SIZE_SAMPLE = 101  # the most nodes that one measured node stands for
CHECKED = Call("a move")  # for what has been checked before

# What gave a list of outcomes: the node of a state or a roll; each card and state drawn; a call.
Origin: TypeAlias = int | list[tuple[Any, int]] | Call
Met: TypeAlias = tuple[int, int, Origin, int]  # a node, its depth, and its place in such a list


class Nodes:
    """The engine's `number` does the usual cases, for which no `Call` is made unless one fails."""

    def __init__(self, usage: Usage) -> None:
        self.outcomes: list[Any] = [None]  # the state, roll or ending of each node
        self.options: list[Sequence[int]] = [()]  # of each node, until it joins the graph
        self.endings: dict[int, Call] = {}  # with the call that first led to each
        self.unopened: list[Met] = []  # the states and rolls whose options are yet to be asked for
        self.opening: Met = (0, 0, CHECKED, 0)
        self.in_play: dict[Any, int] = {}
        self.by_score: dict[type, dict[Any, int]] = {End: {}, Bust: {}}
        self._rolls: dict[tuple[int, int], int] = {}  # by their likeness
        self._makers: dict[int, Call] = {}  # of the rolls
        self.state_types: set[type] = set()  # whose values need no check but that they hash
        self._usage = usage
        self.measured = 1  # the next node to measure

    def find(self, found: Any) -> int | None:
        """The node of an outcome that has been checked, if it has one."""
        if isinstance(found, End):
            return self.by_score[_kind(found)].get(read_score(found.score, CHECKED))
        if isinstance(found, Roll):
            # A function that makes the same roll again, as for a die that is rerolled, is a loop.
            node = self._rolls.get(_likeness(found))
            if node is not None and _are_alike(self.outcomes[node], found):
                return node
        return DRAWING if found is DRAW else self.in_play.get(found)

    def newest_state(self) -> Any:
        """The last state that was met, or the last roll if there are only rolls."""
        states = (x for x in reversed(self.in_play) if not isinstance(x, Roll))
        return next(states, self.outcomes[self.opening[0]])

    def add(self, outcome: Any) -> int:
        self.outcomes.append(outcome)
        self.options.append(())
        return len(self.outcomes) - 1

    def source(self, origin: Origin, place: int) -> Call:
        if isinstance(origin, Call):
            return origin
        if isinstance(origin, list):
            card, node = origin[place]
            return Call("draw", self.outcomes[node], card)
        if origin in self._makers:
            return Call(
                "result", self.outcomes[origin].die.faces[place], maker=self._makers[origin]
            )
        return Call("moves", self.outcomes[origin])

    def check_and_number(self, found: Any, depth: int, origin: Origin, place: int) -> int:
        if found is DRAW and isinstance(origin, int) and origin not in self._makers:
            return DRAWING
        source = self.source(origin, place)
        check_outcome(found, source)
        if isinstance(found, End):
            return self._ending(_kind(found), found.score, source)
        node = self.find(found)
        if node is None:
            node = self.in_play[found] = self.add(found)
            self.unopened.append((node, depth, origin, place))
            if isinstance(found, Roll):
                self._rolls[_likeness(found)], self._makers[node] = node, source
                self._usage.spend(ROLL_BYTES)
            elif found is not None and not isinstance(found, type):
                self.state_types.add(type(found))
        return node

    def _ending(self, kind: type[End], score: Any, source: Call) -> int:
        known, checked = self.by_score[kind], read_score(score, source)
        if checked not in known:
            known[checked] = self.add(kind(checked))
            self.endings[known[checked]] = source
        known[score] = known[checked]
        self._usage.spend(ENDING_BYTES)
        return known[score]

    def measure(self) -> None:
        outcomes = self.outcomes
        while self.measured < len(outcomes):
            self._usage.states = len(self.in_play) - len(self._makers)
            # Measuring a state takes longer than finding it, so only a sample is measured.
            step = min(5 + self.measured // 16, SIZE_SAMPLE)
            self._usage.spend(step * (NODE_BYTES + own_size(outcomes[self.measured])))
            self.measured += step


def _kind(ending: End) -> type[End]:
    return Bust if isinstance(ending, Bust) else End


def _likeness(roll: Roll) -> tuple[int, int]:
    return id(roll.result), len(roll.die.faces)


def _are_alike(roll: Roll, other: Roll) -> bool:
    return (roll.die.faces, roll.die.weights) == (other.die.faces, other.die.weights)
