"""The worth of each node with one pile, the option that it takes, and where play goes."""

from collections.abc import Container, Iterable, Iterator, Sequence
from math import inf
from typing import TypeAlias

from ...._common.ties import beats
from ...._common.types import Number
from ...state_graph import DRAWING, ROLLS, EndlessPlay, Payoffs, StateGraph
from .loops import Chain, Tick, solve_loop, steps_of, trap_among, ways_out

Row: TypeAlias = dict[int, Number]  # a number for each node that is met with one pile, in order
_HALT = -2  # an option beside the graph's own


class Valued:
    """A row's values by one set of payoffs, among the options that tie by the `prior` set."""

    def __init__(
        self, graph: StateGraph, drawing: Row, payoffs: Payoffs, prior: "Valued | None", tick: Tick
    ) -> None:
        self._graph, self._payoffs, self._tick = graph, payoffs, tick
        self.drawing, self.prior = drawing, prior
        self.values: Row = {}
        self._loops: dict[int, Iterable[int]] = {}  # the nodes of each node's loop
        self._plans: dict[int, int] = {}
        for node in drawing:
            if node in self.values:
                continue
            tick(1, 0)
            if graph.loop_size[node]:
                self._solve_loop(node)
            elif graph.flags[node] & ROLLS:
                outcomes = graph.outcomes_of(node)
                self.values[node] = sum(chance * self.worth(node, x) for x, chance in outcomes)
            else:
                options: Sequence[int] = graph.options_of(node)
                if prior is not None:
                    options = [options[place] for place in prior.best_places(node)]
                self.values[node] = max([self.worth(node, option) for option in options])

    def worth(self, node: int, option: int) -> Number:
        if option == DRAWING:
            return self.drawing[node]
        return self.values[option] if option in self.values else self._payoffs.worths[option]

    def best_places(self, node: int) -> list[int]:
        """The places of the options that tie with the best; for a roll, of them all."""
        options, places = self._graph.options_of(node), self._allowed(node)
        if self._graph.flags[node] & ROLLS:
            return places
        best, stakes = self.values[node], self._payoffs.stakes
        # Negated, so that the tolerance comes from the best, which is finite.
        return [i for i in places if not beats(-self.worth(node, options[i]), -best, stakes)]

    def choice(self, node: int) -> int:
        """The place of the first of the best options, unless that would go round for ever."""
        if not self._graph.loop_size[node]:
            return self.best_places(node)[0]
        if node not in self._plans:
            best = {member: self.best_places(member) for member in self._loops[node]}
            first = {x: best[x] if self._graph.flags[x] & ROLLS else best[x][:1] for x in best}
            self._plans |= ways_out(self._graph, best, ways_out(self._graph, first, {}))
        return self._plans[node]

    def play(self, arrived: Row, ended: Row, halts: Container[int]) -> Row:
        """Pass each node's chance on, up to an ending or a halt. Returns the chances of drawing."""
        graph, drawing = self._graph, {}
        for part in self._parts_backward():
            if not any(node in arrived for node in part):
                continue
            plan = {node: self.choice(node) for node in part}
            steps = {
                x: [(_HALT, graph.one)] if x in halts else steps_of(graph, x, plan) for x in part
            }
            visits = {node: arrived.get(node, 0) for node in part}
            if graph.loop_size[part[0]]:
                visits = Chain(steps, self._tick).visits(visits)
            for node, chance in visits.items():
                for option, share in steps[node] if chance else ():
                    if option == DRAWING:
                        drawing[node] = chance
                    elif option == _HALT:
                        ended[node] = ended.get(node, 0) + chance
                    else:
                        into = arrived if graph.flags[option] else ended
                        into[option] = into.get(option, 0) + chance * share
        return drawing

    def _parts_backward(self) -> Iterator[list[int]]:
        nodes = list(self.drawing)
        while nodes:
            self._tick(1, 0)
            size = self._graph.loop_size[nodes[-1]] or 1
            yield nodes[-size:]
            del nodes[-size:]

    def _allowed(self, node: int) -> list[int]:
        if self.prior is not None:
            return self.prior.best_places(node)
        return list(range(len(self._graph.options_of(node))))

    def _solve_loop(self, first: int) -> None:
        graph, stakes = self._graph, self._payoffs.stakes
        members = graph.order[graph.rank[first] : graph.rank[first] + graph.loop_size[first]]
        self._loops |= dict.fromkeys(members, members)
        allowed = {node: self._allowed(node) for node in members}
        for node in members:
            if self.drawing[node] == -inf:  # the pile is empty
                options = graph.options_of(node)
                allowed[node] = [place for place in allowed[node] if options[place] != DRAWING]
        solve_loop(graph, allowed, self.worth, self.values, stakes, self._tick)
        # A game that never ends loses nothing, so best play would rather not end on a loss.
        losing = [node for node in members if beats(-self.values[node], 0, stakes)]
        if self.prior is None and (trap := trap_among(graph, losing)):
            raise EndlessPlay(list(trap), is_stalling=True)
