"""Turns the user's states into the engine's graph, asking only about what can happen."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from operator import truediv
from time import monotonic
from types import ModuleType
from typing import Any

from .._common.types import Number
from .._engines.state_graph import DRAWING, DRAWS, NOWHERE, StateGraph
from .description import Call, Description, Moves, brief, check_outcome, read_score
from .dice import Die, Roll
from .moves import DRAW, Bust, End
from .usage import Usage, own_size

# Measured with tracemalloc. A node's share is of a dict, the lists and the graph.
NODE_BYTES, ENDING_BYTES, MOVES_BYTES, ROLL_BYTES, OPTION_BYTES = 230, 350, 100, 700, 20
SIZE_SAMPLE = 13  # measuring a state takes longer than finding it, so one stands for this many
USUAL_NAMES = ("stop", "draw")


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
        self.outcomes: list[Any] = [None]  # the state, roll or ending of each node
        self.nodes: dict[Any, int] = {}  # of the states and rolls
        self.endings: dict[int, Call] = {}  # with the call that first led to each
        self.loops: list[list[int]] = []
        self.chosen: dict[int, str] = {}  # in the states where only one move is followed
        self._offered: dict[int, Moves] = {}  # in those states
        self._names: dict[int, tuple[str, ...]] = {}  # of the moves in the others, unless usual
        self._by_score: dict[type, dict[Any, int]] = {End: {}, Bust: {}}
        self._rolls: dict[tuple[int, int], int] = {}
        self._stops: dict[int, int] = {}  # the ending of a state that has no move left
        self._emptied: dict[int, int] = {}  # each node's copy for a policy with no card left
        self._unopened: list[tuple[int, int]] = []  # each with its depth
        self._options: list[tuple[int, ...]] = []  # of the nodes that are yet to join the graph
        self._chances: dict[int, list[Number]] = {}  # of the rolls among them
        self._sources: dict[int, Call] = {}  # that led to them
        self._depth = 0
        self._rules, self._pile, self._engine, self._usage = rules, pile, engine, usage
        self._is_usual = rules.moves is None and rules.policy is None and rules.enough is None

    def moves(self, node: int) -> dict[str, int | None]:
        """Where each move of a state leads: None if play never goes there."""
        if node in self._offered:
            return {name: self._known(target) for name, target in self._offered[node].items()}
        names = self._names.get(node, USUAL_NAMES)
        return dict(zip(names, self.graph.options_of(node), strict=True))

    def stop_scores(self, node: int) -> list[Any]:
        """The scores on which a state's moves can end the game."""
        if node in self._offered:
            targets = list(self._offered[node].values())
        elif isinstance(self.outcomes[node], End | Roll):
            targets = []
        else:
            targets = [self.outcomes[x] for x in self.graph.options_of(node) if x != DRAWING]
        return [read_score(x.score, _CHECKED) for x in targets if isinstance(x, End)]

    def roots(self, state: Any, *, every_move: bool) -> list[int]:
        """The node to start from; and to price every move there, also those that they lead to."""
        root = self._node(state, Call("start"))
        self._open_all()
        passed_over = self._offered.get(root, {}).values() if every_move else ()
        others = self._nodes_of(passed_over, Call("moves", state))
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
            graph.after[-1][node] = self._with_empty_pile(node)
        for kind, states in enumerate(questions[:-1]):
            if not states:
                continue
            alike: dict[bytes, list[Any]] = {}
            for card in self.kinds[kind]:
                alike.setdefault(self._draw(states, card).tobytes(), []).append(card)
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
        self._join_graph()
        return len(self.kinds) > count

    def without_drawing(self, node: int) -> str | None:
        """The policy's move with the pile empty: its own, or in place of a draw the first other."""
        others = [name for name, target in self._offered[node].items() if target is not DRAW]
        return self.chosen[node] if self.chosen[node] in others else next(iter(others), None)

    def _draw(self, states: "array[int]", card: Any) -> "array[int]":
        # Most calls of the user's code are made here, so it does without `Call` until it must.
        draw, outcomes, usage = self._rules.draw, self.outcomes, self._usage
        nodes, endings, targets = self.nodes, self._by_score, []
        assert draw is not None
        for node in states:
            try:
                found = draw(outcomes[node], card)
            except Exception as error:
                Call("draw", outcomes[node], card).blame(error)
                raise
            try:
                kind = type(found)
                target = endings[kind].get(found.score) if kind in endings else nodes.get(found)
            except TypeError:
                target = None
            if target is None or found is None:
                target = self._node(found, Call("draw", outcomes[node], card))
            targets.append(target)
            if monotonic() > usage.due:
                usage.check()
        return array("i", targets)

    def _nodes_of(self, outcomes: Iterable[Any], source: Call) -> list[int]:
        nodes, endings, targets = self.nodes, self._by_score, []
        for found in outcomes:
            try:
                kind = type(found)
                target = endings[kind].get(found.score) if kind in endings else nodes.get(found)
            except TypeError:
                target = None
            if target is None or found is None:
                if found is DRAW and self._rules.draw is None:
                    raise ValueError(f"{source} offers DRAW, but the game has no deck")
                target = DRAWING if found is DRAW else self._node(found, source)
            targets.append(target)
        return targets

    def _node(self, found: Any, source: Call) -> int:
        """The number of a state, a roll or an ending, which is added if it is new."""
        check_outcome(found, source)
        if isinstance(found, End):
            return self._ending(_kind(found), found.score, source)
        node = self._known(found)
        if node is None:
            node = self.nodes[found] = self._add(found)
            self._unopened.append((node, self._depth + 1))
            self._sources[node] = source
            if isinstance(found, Roll):
                self._rolls[_likeness(found)] = node
                self._usage.spend(NODE_BYTES + ROLL_BYTES)
            else:
                if self._usage.states % SIZE_SAMPLE == 1:
                    self._usage.spend(SIZE_SAMPLE * (NODE_BYTES + own_size(found)))
                self._usage.states += 1
        return node

    def _known(self, found: Any) -> int | None:
        if isinstance(found, End):
            return self._by_score[_kind(found)].get(read_score(found.score, _CHECKED))
        if isinstance(found, Roll):
            # A function that makes the same roll again, as for a die that is rerolled, is a loop.
            node = self._rolls.get(_likeness(found))
            if node is not None and _are_alike(self.outcomes[node].die, found.die):
                return node
        return DRAWING if found is DRAW else self.nodes.get(found)

    def _ending(self, kind: type[End], score: Any, source: Call) -> int:
        known = self._by_score[kind]
        if score not in known:
            checked = read_score(score, source)
            if checked not in known:
                known[checked] = self._add(kind(checked))
                self.endings[known[checked]] = source
            known[score] = known[checked]
            self._usage.spend(NODE_BYTES + ENDING_BYTES)
        return known[score]

    def _add(self, outcome: Any) -> int:
        self.outcomes.append(outcome)
        self._options.append(())
        return len(self.outcomes) - 1

    def _open_all(self) -> None:
        """Depth first, which soon shows a game that has no last state."""
        usage, unopened, first = self._usage, self._unopened, len(self.graph.flags)
        usage.start_line()
        while unopened:
            node, self._depth = unopened.pop()
            found, source = self.outcomes[node], self._sources[node]
            if monotonic() > usage.due:
                usage.check()
                usage.check_line(self._depth, brief(found))
            try:
                if isinstance(found, Roll):
                    options = self._open_roll(node, found, source)
                elif self._is_usual:
                    options = self._ending(End, self._rules.stop_score(found), source), DRAWING
                else:
                    options = self._open_state(node, found)
            except Exception as error:
                if not usage.has_stopped:
                    source.precede(error)
                raise
            self._options[node - first] = options
        self._depth = 0

    def _open_state(self, node: int, state: Any) -> tuple[int, ...]:
        source = Call("moves", state)
        moves = self._rules.offered(source)
        name = self._rules.chosen(source, moves)
        if name is None:
            self._names[node] = tuple(moves)
            self._usage.spend(MOVES_BYTES + OPTION_BYTES * len(moves))
            return tuple(self._nodes_of(moves.values(), source))
        self.chosen[node], self._offered[node] = name, dict(moves)
        self._usage.spend(2 * MOVES_BYTES + own_size(moves))
        return tuple(self._nodes_of([moves[name]], source))

    def _open_roll(self, node: int, roll: Roll, source: Call) -> tuple[int, ...]:
        """Faces that lead to the same place become one option."""
        result, usage, nodes, endings = roll.result, self._usage, self.nodes, self._by_score
        weights: dict[int, int] = {}
        for face, weight in zip(roll.die.faces, roll.die.weights, strict=True):
            try:
                found = result(face)
            except Exception as error:
                Call("result", face).blame(error)
                raise
            try:
                kind = type(found)
                target = endings[kind].get(found.score) if kind in endings else nodes.get(found)
            except TypeError:
                target = None
            if target is None or found is None:
                target = self._node(found, Call("result", face, maker=source))
                usage.check_if_due()
            weights[target] = weights.get(target, 0) + weight
        total = sum(weights.values())
        ratio: Callable[[int, int], Number] = Fraction if self.graph.exact else truediv
        self._chances[node] = [ratio(weight, total) for weight in weights.values()]
        usage.spend((60 + 100 * self.graph.exact) * len(weights) + 8 * len(roll.die.faces))
        return tuple(weights)

    def _join_graph(self) -> None:
        self._open_all()
        graph, first = self.graph, len(self.graph.flags)
        self._usage.spend(4 * len(self._options) * len(graph.after))
        graph.extend(self._options, self._chances)
        for loop in self._engine.sort_nodes(graph, first):
            self._check_rolls(loop)
            self.loops.append(loop)
        self._options, self._chances, self._sources = [], {}, {}

    def _check_rolls(self, loop: list[int]) -> None:
        """Play may come back to a state only through a roll."""
        states = [node for node in sorted(loop) if not isinstance(self.outcomes[node], Roll)]
        try:
            TopologicalSorter({node: self.graph.options_of(node) for node in states}).prepare()
        except CycleError as cycle:
            circle = [brief(self.outcomes[node]) for node in reversed(cycle.args[1])]
            shown = circle if len(circle) < 7 else [*circle[:5], "...", circle[0]]
            error = ValueError(
                f"the moves loop without drawing a card: {' -> '.join(shown)}; play can only come "
                "back through a Roll, and a move that finishes the game leads to End(score)"
            )
            self._sources.get(states[0], _CHECKED).precede(error)
            raise error from None

    def _with_empty_pile(self, node: int) -> int:
        """The node that stands in for a draw, or NOWHERE if best play has another move."""
        if self._rules.policy is None:
            has_other = any(target != DRAWING for target in self.moves(node).values())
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
                source = Call("moves", self.outcomes[original])
                options = [self._node(self._offered[original][name], source)]
                self._open_all()
            copies = tuple(self._copy(option, waiting) for option in options)
            self._options[self._emptied[original] - len(self.graph.flags)] = copies
        return copy

    def _copy(self, node: int, waiting: list[int]) -> int:
        if node not in self._emptied and node not in self.endings:
            self._emptied[node] = copy = self._add(self.outcomes[node])
            if node in self._offered:
                self._offered[copy] = self._offered[node]
            self._usage.spend(NODE_BYTES)
            waiting.append(node)
        return self._emptied.get(node, node)

    def _roll(self, node: int) -> tuple[Sequence[int], list[Number]]:
        """An open roll's options and their chances."""
        if node in self._chances:
            return self._options[node - len(self.graph.flags)], self._chances[node]
        return self.graph.options_of(node), [chance for _, chance in self.graph.outcomes_of(node)]

    def _stop(self, node: int) -> int:
        if node not in self._stops:
            state = self.outcomes[node]
            self._stops[node] = self._ending(End, self._rules.stop_score(state), _CHECKED)
        return self._stops[node]


_CHECKED = Call("a move")


def _kind(ending: End) -> type[End]:
    return Bust if isinstance(ending, Bust) else End


def _likeness(roll: Roll) -> tuple[int, int]:
    return id(roll.result), len(roll.die.faces)


def _are_alike(die: Die, other: Die) -> bool:
    return (die.faces, die.weights) == (other.faces, other.weights)
