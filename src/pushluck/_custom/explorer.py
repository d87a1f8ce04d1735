"""Turns the user's states into the engine's graph, asking only about what can happen."""

from array import array
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from graphlib import CycleError, TopologicalSorter
from itertools import islice, product
from operator import truediv
from time import monotonic
from types import ModuleType
from typing import Any

from .._common.types import Number
from .._engines.state_graph import DRAWING, DRAWS, NOWHERE, StateGraph
from .description import Call, Description, Moves, brief, read_score
from .dice import Roll
from .moves import DRAW, End
from .nodes import CHECKED, Met, Nodes
from .usage import Usage, own_size

MOVES_BYTES, OPTION_BYTES, FRACTION_BYTES = 200, 12, 100  # measured with tracemalloc
DRAWS_PER_CHECK = 64
_ROOT = 1


class Explorer:
    """`kinds` starts as one list of all the cards, and splits when a state tells two apart.

    A node is numbered when it is met, opened by asking for its options, and joins the graph
    once every node that can follow it without a draw is open too.
    """

    def __init__(
        self,
        rules: Description,
        pile: dict[Any, int],
        exact: bool,
        engine: ModuleType,
        usage: Usage,
    ) -> None:
        self.graph = StateGraph(sum(pile.values()), exact)
        self.kinds = [list(pile)] if pile else []
        self.nodes = Nodes(usage)
        self._number: Callable[..., tuple[int, ...]] = partial(engine.number, self.nodes)
        self.outcomes, self.endings = self.nodes.outcomes, self.nodes.endings
        self.loops: list[list[int]] = []
        self.chosen: dict[int, str] = {}  # in the states where only one move is followed
        self._offered: dict[int, Moves] = {}  # in those states
        self._root_moves: Moves = {}
        self._stops: dict[int, int] = {}  # the ending of a state that has no move left
        self._emptied: dict[int, int] = {}  # each node's copy for a policy with no card left
        self._options = self.nodes.options
        self._chances: dict[int, list[Number]] = {}  # of the rolls yet to join the graph
        self._rules, self._pile, self._engine, self._usage = rules, pile, engine, usage

    def moves(self, node: int) -> dict[str, int | None]:
        """Where each move of a state leads: None if play never goes there."""
        if node in self._offered:
            return {name: self.nodes.find(target) for name, target in self._offered[node].items()}
        # Asking again spares the memory for every state's names.
        names = self._root_moves if node == _ROOT else self._rules.offered(self.outcomes[node])
        return dict(zip(names, self.graph.options_of(node), strict=True))

    def stop_scores(self, node: int) -> list[Any]:
        """The scores on which a state's moves can end the game."""
        if node in self._offered:
            targets = list(self._offered[node].values())
        elif isinstance(self.outcomes[node], End | Roll):
            targets = []
        else:
            targets = [self.outcomes[x] for x in self.graph.options_of(node) if x != DRAWING]
        return [read_score(x.score, CHECKED) for x in targets if isinstance(x, End)]

    def roots(self, state: Any, *, every_move: bool) -> list[int]:
        """The node to start from; and to price every move there, also those that they lead to."""
        [root] = self._number([state], Call("start"))
        if not isinstance(state, End | Roll):
            self.nodes.unopened.clear()
            self._root_moves = self._rules.offered(state)
            self._options[root] = self._number(self._followed(root, self._root_moves), root)
        others = self._number(self._offered.get(root, {}).values() if every_move else (), root)
        self._join_graph()
        if DRAWING in others:
            self.graph.flags[root] |= DRAWS
        return [root, *(node for node in others if node != DRAWING)]

    def answer(self, questions: "list[array[int]]") -> bool:
        """Fill in where each kind leads from the states listed for it. True if a kind split."""
        graph, count = self.graph, len(self.kinds)
        asked = 4 * sum(map(len, questions))
        self._usage.spend(asked)
        for node in questions[-1]:
            if self._rules.draw is None and self._rules.moves is not None:
                state = brief(self.outcomes[node])
                raise ValueError(f"the state {state} offers DRAW, but the game has no deck")
            graph.after[-1][node] = self._with_empty_pile(node)
        for kind, states in enumerate(questions[:-1]):
            if not states:
                continue
            alike = self._draw(self.kinds[kind], states)
            for place, (targets, cards) in enumerate(alike.items()):
                after, copies = graph.after[kind], sum(map(self._pile.__getitem__, cards))
                if place:
                    self._usage.spend(after.itemsize * len(after))
                    after = after[:]
                    self.kinds.append(cards)
                    graph.after.insert(-1, after)
                    graph.copies.insert(-1, copies)
                else:
                    self.kinds[kind], graph.copies[kind] = cards, copies
                for node, target in zip(states, array("i", targets), strict=True):
                    after[node] = target
        self._usage.spend(-asked)
        if len(self.outcomes) > len(graph.flags):
            self._join_graph()
        return len(self.kinds) > count

    def without_drawing(self, node: int) -> str | None:
        """The policy's move with the pile empty: its own, or in place of a draw the first other."""
        others = [name for name, target in self._offered[node].items() if target is not DRAW]
        return self.chosen[node] if self.chosen[node] in others else next(iter(others), None)

    def _draw(self, cards: list[Any], states: "array[int]") -> dict[bytes, list[Any]]:
        """The cards, grouped by the nodes that they lead to from these states."""
        draw, outcomes, targets = self._rules.draw, self.outcomes, array("i")
        assert draw is not None
        draws = product(cards, states)
        while some := list(islice(draws, DRAWS_PER_CHECK)):
            found = []
            try:
                for card, node in some:
                    found.append(draw(outcomes[node], card))
            except Exception as error:
                Call("draw", outcomes[node], card).blame(error)
                raise
            targets.extend(self._number(found, some))
            self._usage.check_if_due()
        packed, size = targets.tobytes(), targets.itemsize * len(states)
        if packed == packed[:size] * len(cards):
            return {packed[:size]: cards}
        alike: dict[bytes, list[Any]] = {}
        for place, card in enumerate(cards):
            alike.setdefault(packed[place * size : (place + 1) * size], []).append(card)
        return alike

    def _open_all(self) -> None:
        """Depth first, which soon shows a game that has no last state."""
        usage, rules, nodes = self._usage, self._rules, self.nodes
        follows_all = rules.policy is None and rules.enough is None
        usage.start_line()
        while nodes.unopened:
            node, depth, _, _ = nodes.opening = nodes.unopened.pop()
            found = self.outcomes[node]
            if monotonic() > usage.due:
                usage.check()
                usage.check_line(depth, brief(nodes.newest_state()))
            try:
                if isinstance(found, Roll):
                    self._options[node] = self._open_roll(node, found, depth + 1)
                elif follows_all and rules.moves is None:
                    stop = self._number([End(rules.stop_score(found))], node)
                    self._options[node] = *stop, DRAWING
                else:
                    targets = self._followed(node, rules.offered(found))
                    self._options[node] = self._number(targets, node, depth + 1)
                if follows_all and rules.moves is not None:
                    self._engine.open_states(nodes, rules.offered, usage.due)
            except Exception as error:
                if not usage.has_stopped:
                    nodes.source(*nodes.opening[2:]).precede(error)
                raise

    def _followed(self, node: int, moves: Moves) -> list[Any]:
        name = self._rules.chosen(self.outcomes[node], moves)
        if name is None:
            return list(moves.values())
        self.chosen[node], self._offered[node] = name, dict(moves)
        self._usage.spend(MOVES_BYTES + own_size(moves))
        return [moves[name]]

    def _open_roll(self, node: int, roll: Roll, depth: int) -> Sequence[int]:
        """Faces that lead to the same place become one option."""
        result, die, found = roll.result, roll.die, []
        try:
            for face in die.faces:
                found.append(result(face))
        except Exception as error:
            Call("result", face).blame(error)
            raise
        weights = self._engine.merge_faces(self._number(found, node, depth), die.weights)
        total = sum(die.weights)
        ratio: Callable[[int, int], Number] = Fraction if self.graph.exact else truediv
        self._chances[node] = [ratio(weight, total) for weight in weights.values()]
        self._usage.spend((40 + FRACTION_BYTES * self.graph.exact) * len(weights) + 8 * len(found))
        return tuple(weights)

    def _join_graph(self) -> None:
        entered = self.nodes.unopened.copy()
        self._open_all()
        graph, first = self.graph, len(self.graph.flags)
        options = self._options[first:]
        self._usage.spend(
            4 * len(options) * len(graph.after) + OPTION_BYTES * sum(map(len, options))
        )
        graph.extend(options, self._chances)
        self._options[first:], self._chances = [()] * len(options), {}
        for loop in self._engine.sort_nodes(graph, first):
            self._check_rolls(loop, entered)
            self.loops.append(loop)

    def _check_rolls(self, loop: list[int], entered: list[Met]) -> None:
        """Play may come back to a state only through a roll."""
        states = [node for node in sorted(loop) if not isinstance(self.outcomes[node], Roll)]
        try:
            TopologicalSorter({node: self.graph.options_of(node) for node in states}).prepare()
        except CycleError as cycle:
            circle = [brief(self.outcomes[node]) for node in reversed(cycle.args[1])]
            shown = circle if len(circle) < 7 else [*circle[:5], "...", circle[0]]
            error = ValueError(
                f"the moves loop with no draw or roll: {' -> '.join(shown)}; play can only come "
                "back through a Roll, and a move that finishes the game leads to End(score)"
            )
            for node, _, origin, place in entered:
                if node == states[0]:
                    self.nodes.source(origin, place).precede(error)
            raise error from None

    def _with_empty_pile(self, node: int) -> int:
        """The node that stands in for a draw, or NOWHERE if best play has another move."""
        if self._rules.policy is None:
            has_other = any(option != DRAWING for option in self.graph.options_of(node))
            return NOWHERE if has_other else self._stop(node)
        # A policy plays on, but now never draws. So the nodes that it meets get copies.
        waiting: list[int] = []
        copy = self._copy(node, waiting)
        while waiting:
            original = waiting.pop()
            options: Sequence[int]
            if isinstance(self.outcomes[original], Roll):
                options, self._chances[self._emptied[original]] = self._roll(original)
            elif (name := self.without_drawing(original)) is None:
                options = [self._stop(original)]
            else:
                options = self._number([self._offered[original][name]], original)
                self._open_all()
            self._options[self._emptied[original]] = [self._copy(x, waiting) for x in options]
        return copy

    def _copy(self, node: int, waiting: list[int]) -> int:
        if node not in self._emptied and node not in self.endings:
            self._emptied[node] = copy = self.nodes.add(self.outcomes[node])
            if node in self._offered:
                self._offered[copy] = self._offered[node]
            waiting.append(node)
        return self._emptied.get(node, node)

    def _roll(self, node: int) -> tuple[Sequence[int], list[Number]]:
        """An open roll's options and their chances."""
        if node in self._chances:
            return self._options[node], self._chances[node]
        return self.graph.options_of(node), [chance for _, chance in self.graph.outcomes_of(node)]

    def _stop(self, node: int) -> int:
        if node not in self._stops:
            score = self._rules.stop_score(self.outcomes[node])
            [self._stops[node]] = self._number([End(score)], CHECKED)
        return self._stops[node]
