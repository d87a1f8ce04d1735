"""The loops that run for every card, move and face. They only hash the user's objects."""

from collections.abc import Callable, Iterable, Sequence
from time import monotonic
from typing import Any, Protocol


class Nodes(Protocol):
    outcomes: list[Any]  # of each node
    in_play: dict[Any, int]
    state_types: set[type]  # whose values need no check but that they hash
    by_score: dict[type, dict[Any, int]]  # for each type of ending
    unopened: list[tuple[int, int, Any, int]]
    opening: tuple[int, int, Any, int]
    options: list[Sequence[int]]  # of each node
    measured: int

    def check_and_number(self, found: Any, depth: int, origin: Any, place: int) -> int: ...
    def measure(self) -> None: ...


def number(nodes: Nodes, outcomes: Iterable[Any], origin: Any, depth: int = 0) -> tuple[int, ...]:
    """The node of each outcome. A new state is added here, and `nodes` sees to all else."""
    known, in_play, endings = nodes.outcomes, nodes.in_play, nodes.by_score
    numbers: list[int] = []
    for found in outcomes:
        kind, node = type(found), None
        try:
            if kind in nodes.state_types:
                node = in_play.setdefault(found, len(known))
            elif kind in endings:
                node = endings[kind].get(found.score)
        except TypeError:
            pass  # it cannot be hashed, which the check will say
        if node is None:
            node = nodes.check_and_number(found, depth, origin, len(numbers))
        elif node == len(known):
            known.append(found)
            nodes.options.append(())
            nodes.unopened.append((node, depth, origin, len(numbers)))
        numbers.append(node)
    if len(known) > nodes.measured:
        nodes.measure()
    return tuple(numbers)


def open_states(nodes: Nodes, offered: Callable[[Any], Any], due: float) -> None:
    """Give the last nodes met their options, for as long as they are states and time is not up."""
    while nodes.unopened and monotonic() <= due:
        state = nodes.outcomes[nodes.unopened[-1][0]]
        if type(state) not in nodes.state_types:
            return
        node, depth, _, _ = nodes.opening = nodes.unopened.pop()
        nodes.options[node] = number(nodes, offered(state).values(), node, depth + 1)


def merge_faces(targets: Sequence[int], weights: Sequence[int]) -> dict[int, int]:
    """The weight of all the faces that lead to each node."""
    merged = dict.fromkeys(targets, 0)
    for target, weight in zip(targets, weights, strict=True):
        merged[target] += weight
    return merged
