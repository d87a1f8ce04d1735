"""Backward induction over the positions of a user's game: pairs of a pile and a state."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from sys import getsizeof

from ..._common.ties import beats
from ..._common.types import Number
from ..state_graph import (
    DRAWING,
    DRAWS,
    EXPLORING,
    IS_STATE,
    LEADS_ON,
    NOWHERE,
    Meter,
    StateGraph,
)

Pile = tuple[int, ...]  # the cards left of each kind
Row = dict[int, Number]  # a number for each state that is met with one pile

# Measured with tracemalloc. A position's share covers the two layers of working values.
LAYER_BYTES, PILE_BYTES, POSITION_BYTES = 300, 330, 110
GUESSED_BYTES = 50  # where getsizeof cannot tell, as on PyPy
STEPS_PER_RECORD = 2000


def first_best(worths: list[Number], stakes: float) -> int:
    """The place of the first worth that ties with the best."""
    best = max(worths)  # negated below, so that the tolerance comes from this finite one
    return next(place for place, worth in enumerate(worths) if not beats(-worth, -best, stakes))


class Positions:
    """Every position that can follow `roots` with the whole pile, a layer for each card drawn.

    Run `explore` to its end, then `solve`; after that, the other methods.
    """

    def __init__(self, graph: StateGraph, roots: list[int], meter: Meter) -> None:
        self._graph = graph
        self._roots = roots
        self._meter = meter
        self._cards = sum(graph.copies)
        self._layers: list[dict[Pile, Row]] = []  # of the worth of drawing
        self._count = self._memory = self._steps = 0
        self._zero: Number = Fraction(0) if graph.exact else 0.0

    def explore(self) -> Iterator["list[array[int]]"]:
        """Yields, for each kind, the states whose `after` must be filled in before it goes on."""
        graph = self._graph
        reached = {tuple(graph.copies): set(self._roots)}
        while reached:
            done = EXPLORING * len(self._layers) / (self._cards + 1)
            self._memory += LAYER_BYTES
            layer = {pile: self._row(nodes, done) for pile, nodes in reached.items()}
            self._layers.append(layer)
            wanted: dict[int, int] = defaultdict(int)  # for each state, a bit for each kind
            for kind, _, _, states in self._draws(layer, done):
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
            for kind, _, rest, states in self._draws(layer, done):
                nodes = map(graph.after[kind].__getitem__, states)
                if going_on := {node for node in nodes if graph.flags[node]}:
                    if rest not in reached:
                        reached[rest] = set()
                        self._memory += PILE_BYTES + getsizeof(rest, GUESSED_BYTES)
                    known = reached[rest]
                    self._memory += POSITION_BYTES * len(going_on - known)
                    known |= going_on

    def solve(self) -> None:
        """Work out the worth of drawing in each position."""
        # Drawing is worth the average, over the cards left, of where each one leads.
        worths = self._graph.worths
        later: dict[Pile, Row] = {}
        for depth, layer in reversed(list(enumerate(self._layers))):
            done = 1 - (1 - EXPLORING) * depth / len(self._layers)
            values = {}
            for pile, row in layer.items():
                for kind, copies, rest, states in self._draws({pile: row}, done):
                    after, following = self._graph.after[kind], later.get(rest, {})
                    for state in states:
                        node = after[state]
                        row[state] += copies * following.get(node, worths[node])
                for state, total in row.items():
                    row[state] = worth = total / (sum(pile) or 1)
                    if isinstance(worth, Fraction):
                        parts = (worth, *worth.as_integer_ratio())
                        self._memory += sum(getsizeof(part, GUESSED_BYTES) for part in parts)
                values[pile] = self._values(row)
            later = values

    def look_up(self, pile: Pile, state: int) -> tuple[Number, Number] | None:
        """The worth of a position and of drawing there, or None if it is not reached."""
        depth = self._cards - sum(pile)
        row = self._layers[depth].get(pile, {}) if 0 <= depth < len(self._layers) else {}
        if state not in row:
            return None
        return self._values(row, up_to=state)[state], row[state]

    def endings(self, stakes: float) -> Row:
        """The chance of each ending, when play starts from the first root."""
        graph = self._graph
        ended: Row = defaultdict(lambda: self._zero)
        arriving = {tuple(graph.copies): {self._roots[0]: self._zero + 1}}
        for depth, layer in enumerate(self._layers):
            arrived, arriving = arriving, {}
            for pile, chances in arrived.items():
                drawing = self._move(layer[pile], chances, ended, stakes)
                cards, done = sum(pile) or 1, depth / len(self._layers)
                for kind, copies, rest, states in self._draws({pile: drawing}, done):
                    for state in states:
                        node = graph.after[kind][state]
                        into = arriving.setdefault(rest, {}) if graph.flags[node] else ended
                        into[node] = into.get(node, 0) + drawing[state] * copies / cards
        return dict(ended)

    def _row(self, nodes: set[int], done: float) -> Row:
        """These states, and those that their moves lead to, in rising order."""
        flags = self._graph.flags
        waiting = [node for node in nodes if flags[node] & LEADS_ON]
        while waiting:
            for option in self._graph.options_of(waiting.pop()):
                if option != DRAWING and flags[option] and option not in nodes:
                    nodes.add(option)
                    waiting.append(option)
                    self._memory += POSITION_BYTES
        row = dict.fromkeys(sorted(node for node in nodes if flags[node] & IS_STATE), self._zero)
        nodes.clear()
        self._count += len(row)
        self._step(len(row), done)
        return row

    def _draws(
        self, layer: dict[Pile, Row], done: float
    ) -> Iterable[tuple[int, int, Pile, list[int]]]:
        """For each pile and each kind in it: its copies, the rest, and the states that draw."""
        for pile, row in layer.items():
            states = [state for state in row if self._graph.flags[state] & DRAWS]
            if states and not any(pile):
                yield len(pile) - 1, 1, (), states
            for kind, copies in enumerate(pile if states else ()):
                if copies:
                    self._step(len(states) + 4, done)
                    yield kind, copies, (*pile[:kind], copies - 1, *pile[kind + 1 :]), states

    def _worths(self, state: int, row: Row, values: Row) -> list[Number]:
        worths = self._graph.worths
        return [
            row[state] if option == DRAWING else values.get(option, worths[option])
            for option in self._graph.options_of(state)
        ]

    def _values(self, row: Row, up_to: int | None = None) -> Row:
        """A position is worth its best option."""
        if up_to is not None and not self._graph.flags[up_to] & LEADS_ON:
            row = {up_to: row[up_to]}
        values: Row = {}
        for state in row:
            values[state] = max(self._worths(state, row, values))
        return values

    def _move(self, row: Row, chances: Row, ended: Row, stakes: float) -> Row:
        """Pass each state's chance to the option chosen. Returns the chances of drawing."""
        values, drawing = self._values(row), {}
        for state in reversed(row):
            if state in chances:
                place = first_best(self._worths(state, row, values), stakes)
                option = self._graph.options_of(state)[place]
                if option == DRAWING:
                    drawing[state] = chances[state]
                else:
                    into = chances if option in row else ended
                    into[option] = into.get(option, 0) + chances[state]
        return drawing

    def _step(self, steps: int, done: float) -> None:
        self._steps -= steps
        if self._steps <= 0:
            self._steps = STEPS_PER_RECORD // (10 if self._graph.exact else 1)
            self._meter.record(self._count, self._memory, done)
