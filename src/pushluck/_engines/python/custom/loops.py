"""Nodes that play can come back to. Their values depend on each other, so they are solved at once.

A `plan` gives each state of a loop the place, among its options, of the one that it takes.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, TypeAlias

from ...._common.ties import beats
from ...._common.types import Number
from ...state_graph import ROLLS, EndlessPlay, StateGraph

Steps: TypeAlias = list[tuple[int, Any]]  # where a node leads, with each chance
Tick: TypeAlias = Callable[[int, int], None]  # hears of work done, and of the entries held


class Chain:
    """A Markov chain that play is sure to leave, factored by Gaussian elimination.

    The chance of leaving a node is summed from its ways out, never taken from 1, so a loop that
    is hard to leave loses no digits (the method of Grassmann, Taksar and Heyman).
    """

    def __init__(self, steps: Mapping[int, Steps], tick: Tick = lambda *_: None) -> None:
        self._to: dict[int, dict[int, Any]] = {node: {} for node in steps}
        self._from: dict[int, dict[int, Any]] = {node: {} for node in steps}
        self._leaving: dict[int, Any] = {}
        exits, entries = dict.fromkeys(steps, 0), 0
        for node, its_steps in steps.items():
            for target, chance in its_steps:
                if target in steps:
                    self._link(node, target, chance)
                else:
                    exits[node] += chance
        for node in steps:
            later, sources = self._to[node], self._from[node]
            self._leaving[node] = leaving = exits[node] + sum(later.values())
            for target in later:
                del self._from[target][node]
            entries += len(later) + len(sources)
            for source, chance in sources.items():
                del self._to[source][node]
                share = chance / leaving
                exits[source] += share * exits[node]
                for target, onward in later.items():
                    self._link(source, target, share * onward)
                tick(len(later) + 1, entries)

    def values(self, gains: dict[int, Any]) -> dict[int, Any]:
        """Each node's worth, if a visit to a node brings its gain."""
        return self._substitute(gains, self._from, self._to)

    def visits(self, arrivals: dict[int, Any]) -> dict[int, Any]:
        """The mean number of visits to each node, given the chances of arriving from outside."""
        return self._substitute(arrivals, self._to, self._from)

    def _link(self, source: int, target: int, chance: Any) -> None:
        if source != target:
            total = self._to[source].get(target, 0) + chance
            self._to[source][target] = self._from[target][source] = total

    def _substitute(self, sums: dict[int, Any], forward: Any, backward: Any) -> dict[int, Any]:
        for node, leaving in self._leaving.items():
            for other, chance in forward[node].items():
                sums[other] += chance * sums[node] / leaving
        for node, leaving in reversed(self._leaving.items()):
            onward = sum(chance * sums[other] for other, chance in backward[node].items())
            sums[node] = (sums[node] + onward) / leaving
        return sums


def steps_of(graph: StateGraph, node: int, plan: Mapping[int, int]) -> Steps:
    if graph.flags[node] & ROLLS:
        return graph.outcomes_of(node)
    return [(graph.options_of(node)[plan[node]], graph.one)]


def solve_loop(
    graph: StateGraph,
    allowed: dict[int, list[int]],
    worth: Callable[[int, int], Number],
    values: dict[int, Number],
    stakes: float,
    tick: Tick,
) -> None:
    """Policy iteration over the `allowed` places, which fills in `values`.

    It starts from a plan that leaves the loop, and changes that only for a gain, which no plan
    that stays for ever can bring. `worth(node, option)` reads `values` for the loop's own nodes.
    """
    plan = ways_out(graph, allowed, {})
    if len(plan) < len(allowed):
        raise EndlessPlay([node for node in allowed if node not in plan])
    has_changed = True
    while has_changed:
        steps = {node: steps_of(graph, node, plan) for node in allowed}
        gains = {
            node: sum(chance * worth(node, x) for x, chance in steps[node] if x not in allowed)
            for node in allowed
        }
        values |= Chain(steps, tick).values(gains)
        has_changed = False
        for node in [*allowed, *reversed(allowed)]:  # both ways, so that a gain travels far
            tick(len(allowed[node]), 0)
            if graph.flags[node] & ROLLS:
                values[node] = sum(chance * worth(node, x) for x, chance in steps[node])
                continue
            options = graph.options_of(node)
            best = max(allowed[node], key=lambda place: worth(node, options[place]))
            if beats(worth(node, options[best]), worth(node, options[plan[node]]), stakes):
                plan[node], has_changed = best, True
            values[node] = worth(node, options[plan[node]])


def ways_out(
    graph: StateGraph, allowed: Mapping[int, list[int]], plan: dict[int, int]
) -> dict[int, int]:
    """Extend a plan to every node from which the allowed places can lead out of the loop."""
    sources: dict[int, list[tuple[int, int]]] = defaultdict(list)
    leaving: list[tuple[int, int]] = []
    for node, places in allowed.items():
        options = graph.options_of(node)
        for place in places:
            is_inside = options[place] in allowed and options[place] not in plan
            (sources[options[place]] if is_inside else leaving).append((node, place))
    for node, place in leaving:
        if node not in plan:
            plan[node] = place
            leaving += sources[node]
    return plan


def trap_among(graph: StateGraph, nodes: Iterable[int]) -> Collection[int]:
    """The largest set of these nodes in which some plan keeps play for ever."""
    spare = {}  # how many more of its options may leave the set before a node must
    for node in nodes:
        spare[node] = 1 if graph.flags[node] & ROLLS else len(graph.options_of(node))
    sources: dict[int, list[int]] = defaultdict(list)
    leaving: list[int] = []
    for node in spare:
        for option in graph.options_of(node):
            (sources[option] if option in spare else leaving).append(node)
    for node in leaving:
        spare[node] -= 1
        if spare[node] == 0:
            leaving += sources[node]
    return {node: None for node, count in spare.items() if count > 0}
