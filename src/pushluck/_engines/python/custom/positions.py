"""Backward induction over the positions of a user's game: pairs of a pile and a node."""

from array import array
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from fractions import Fraction
from sys import getsizeof
from typing import TypeAlias

from ...._common.types import Number
from ...state_graph import DRAWING, DRAWS, EXPLORING, LEADS_ON, NOWHERE, Payoffs, StateGraph, Usage
from .induction import Row, Valued

Counts: TypeAlias = tuple[int, ...]  # a pile: the cards left of each kind
Layer: TypeAlias = dict[Counts, Row]

# Measured with tracemalloc. A position's share covers the two layers of working values.
LAYER_BYTES, PILE_BYTES, POSITION_BYTES, LOOP_ENTRY_BYTES = 300, 330, 110, 150
GUESSED_BYTES = 50  # where getsizeof cannot tell, as on PyPy
STEPS_PER_RECORD = 2000


class Positions:
    """Every position that can follow `roots` with the whole pile, a layer for each card drawn.

    Run `explore` to its end, then `solve`; after that, the other methods.
    """

    def __init__(self, graph: StateGraph, roots: list[int], usage: Usage) -> None:
        self._graph = graph
        self._roots = roots
        self._usage = usage
        self._cards = sum(graph.copies)
        self.layers: list[Layer] = []
        self._tables: list[tuple[Payoffs, list[Layer]]] = []  # of the worth of drawing
        self._last: Valued | None = None  # kept, since a game with no deck has just one row
        self._count = self._memory = self._steps = 0
        self._done = 0.0
        self._zero = graph.one * 0

    def explore(self) -> Iterator["list[array[int]]"]:
        """Yields, for each kind, the states whose `after` must be filled in before it goes on."""
        graph = self._graph
        reached = {tuple(graph.copies): set(self._roots)}
        while reached:
            self._done = EXPLORING * len(self.layers) / (self._cards + 1)
            self._memory += LAYER_BYTES
            layer = {pile: self._row(nodes) for pile, nodes in reached.items()}
            self.layers.append(layer)
            wanted: dict[int, int] = defaultdict(int)  # for each state, a bit for each kind
            for kind, _, _, states in self.draws(layer):
                after = graph.after[kind]
                for state in states:
                    if after[state] == NOWHERE:
                        wanted[state] |= 1 << kind
            if asked := sorted(wanted):
                yield [
                    array("i", [state for state in asked if wanted[state] >> kind & 1])
                    for kind in range(len(graph.copies))
                ]
            reached = {}
            for kind, _, rest, states in self.draws(layer):
                nodes = map(graph.after[kind].__getitem__, states)
                if going_on := {node for node in nodes if graph.flags[node]}:
                    if rest not in reached:
                        reached[rest] = set()
                        self._memory += PILE_BYTES + getsizeof(rest, GUESSED_BYTES)
                    known = reached[rest]
                    self._memory += POSITION_BYTES * len(going_on - known)
                    known |= going_on

    def solve(self, objectives: list[Payoffs]) -> None:
        """Work out the worth of drawing in each position. A second objective settles ties."""
        self._tables, self._last, explored = [], None, self._memory
        for payoffs in objectives:
            layers = self.layers
            if self._tables:
                self._memory += explored
                layers = [{pile: dict(row) for pile, row in layer.items()} for layer in layers]
            self._tables.append((payoffs, layers))
            later: Layer = {}
            for depth in reversed(range(len(layers))):
                self._done = 1 - (1 - EXPLORING) * depth / len(layers)
                for pile, row in layers[depth].items():
                    self._average(pile, row, later, payoffs.worths)
                later = {pile: self._valued(depth, pile).values for pile in layers[depth]}
        self._memory = explored

    def look_up(self, pile: Counts, node: int) -> tuple[Number, Number, int] | None:
        """A position's worth, that of drawing there, and the place of the option that it takes.

        None if it is not reached.
        """
        depth = self._cards - sum(pile)
        if not (0 <= depth < len(self.layers) and node in self.layers[depth].get(pile, ())):
            return None
        valued = self._valued(depth, pile)
        first = valued.prior or valued
        return first.values[node], first.drawing[node], valued.choice(node)

    def endings(self, halts: Container[int] = ()) -> Row:
        """The chance of each ending from the first root. Play also ends at the `halts`."""
        graph = self._graph
        ended: Row = {}
        arriving = {tuple(graph.copies): {self._roots[0]: graph.one}}
        for depth in range(len(self.layers)):
            arrived, arriving, self._done = arriving, {}, depth / len(self.layers)
            for pile, chances in arrived.items():
                drawing = self._valued(depth, pile).play(chances, ended, halts)
                for kind, copies, rest, states in self.draws({pile: drawing}):
                    share = graph.one * copies / (sum(pile) or 1)
                    for state in states:
                        node = graph.after[kind][state]
                        into = arriving.setdefault(rest, {}) if graph.flags[node] else ended
                        into[node] = into.get(node, 0) + drawing[state] * share
        return ended

    def draws(self, layer: Layer) -> Iterable[tuple[int, int, Counts, list[int]]]:
        """For each pile and each kind in it: its copies, the rest, and the states that draw."""
        for pile, row in layer.items():
            states = [state for state in row if self._graph.flags[state] & DRAWS]
            if states and not any(pile):
                yield len(pile) - 1, 1, (), states
            for kind, copies in enumerate(pile if states else ()):
                if copies:
                    self._tick(len(states) + 4)
                    yield kind, copies, (*pile[:kind], copies - 1, *pile[kind + 1 :]), states

    def _row(self, nodes: set[int]) -> Row:
        """These nodes, and those that their options lead to, in an order of induction."""
        graph, flags = self._graph, self._graph.flags
        waiting = [node for node in nodes if flags[node] & LEADS_ON]
        while waiting:
            for option in graph.options_of(waiting.pop()):
                if option != DRAWING and flags[option] and option not in nodes:
                    nodes.add(option)
                    waiting.append(option)
                    self._memory += POSITION_BYTES
        in_play = sorted((node for node in nodes if flags[node]), key=graph.rank.__getitem__)
        nodes.clear()
        self._count += len(in_play)
        self._tick(len(in_play))
        return dict.fromkeys(in_play, self._zero)

    def _average(self, pile: Counts, row: Row, later: Layer, worths: Row) -> None:
        """Drawing is worth the average, over the cards left, of where each one leads."""
        row |= dict.fromkeys(row, self._zero)
        for kind, copies, rest, states in self.draws({pile: row}):
            after, following = self._graph.after[kind], later.get(rest, {})
            for state in states:
                node = after[state]
                row[state] += copies * (following[node] if node in following else worths[node])
        for state, total in row.items():
            row[state] = worth = total / (sum(pile) or 1)
            if isinstance(worth, Fraction):
                parts = (worth, *worth.as_integer_ratio())
                self._memory += sum(getsizeof(part, GUESSED_BYTES) for part in parts)

    def _valued(self, depth: int, pile: Counts) -> Valued:
        valued = self._last
        if valued is None or valued.drawing is not self._tables[-1][1][depth][pile]:
            valued = None
            for payoffs, layers in self._tables:
                valued = Valued(self._graph, layers[depth][pile], payoffs, valued, self._tick)
            assert valued is not None
            self._last = valued
        return valued

    def _tick(self, steps: int, loop_entries: int = 0) -> None:
        self._steps -= steps
        if self._steps <= 0:
            self._steps = STEPS_PER_RECORD // (10 if self._graph.exact else 1)
            memory = self._memory + LOOP_ENTRY_BYTES * loop_entries
            self._usage.record(self._count, memory, self._done)
