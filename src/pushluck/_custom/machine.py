"""Turns the user's states into the engine's graph, asking only about draws that can happen."""

from array import array
from collections.abc import Callable, Iterator
from time import monotonic
from typing import Any

from .._common.types import Number
from .._engines.state_graph import DRAWING, DRAWS, IS_STATE, LEADS_ON, NOWHERE, StateGraph
from .description import Call, Description, Moves, brief, check_outcome, read_score
from .meter import NODE_BYTES, Meter, own_size
from .moves import DRAW, Bust, End

ENDING_BYTES, MOVES_BYTES = 350, 200  # beyond a node's own, measured with tracemalloc


class Machine:
    """`kinds` starts as one list of all the cards, and splits when a state tells two apart."""

    def __init__(
        self,
        rules: Description,
        pile: dict[Any, int],
        worth: Callable[[Any], Number],
        exact: bool,
        meter: Meter,
    ) -> None:
        self.graph = StateGraph(sum(pile.values()), exact)
        self.kinds = [list(pile)] if pile else []
        self.outcomes: list[Any] = [None]  # the state or the ending of each node
        self.nodes: dict[Any, int] = {}  # of the states
        self._endings: dict[type, dict[Any, int]] = {End: {}, Bust: {}}  # by score
        self.chosen: dict[int, str] = {}  # the policy's move in each state
        self._offered: dict[int, Moves] = {}
        self._stops: dict[int, int] = {}  # the ending of a state that has no move left
        self._rules = rules
        self._is_usual = rules.moves is None and rules.policy is None
        self._pile = pile
        self._worth = worth
        self._meter = meter

    def moves(self, node: int) -> Moves:
        if not self._is_usual:
            return self._offered[node]
        return {"stop": self.outcomes[self.graph.options_of(node)[0]], "draw": DRAW}

    def node_of(self, outcome: Any) -> int | None:
        if isinstance(outcome, End):
            return self._endings[_kind(outcome)].get(read_score(outcome.score, _CHECKED))
        return self.nodes.get(outcome)

    def roots(self, state: Any, *, every_move: bool) -> list[int]:
        """The node to start from; and to price every move there, also those that they lead to."""
        roots = [self._node(state, Call("start"))]
        if every_move and not isinstance(state, End):
            for target in self.moves(roots[0]).values():
                if target is DRAW:
                    self.graph.flags[roots[0]] |= DRAWS
                else:
                    roots.append(self._node(target, Call("moves", state)))
        self._make_room()
        return roots

    def answer(self, questions: "list[array[int]]") -> bool:
        """Fill in where each kind leads from the states listed for it. True if a kind split."""
        graph, count = self.graph, len(self.kinds)
        asked = 4 * sum(map(len, questions))
        self._meter.spend(asked)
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
                    self._meter.spend(after.itemsize * len(after))
                    after = after[:]
                    self.kinds.append(cards)
                    graph.after.insert(-1, after)
                    graph.copies.insert(-1, copies)
                else:
                    self.kinds[kind], graph.copies[kind] = cards, copies
                for node, target in zip(states, array("i", targets), strict=True):
                    after[node] = target
        self._meter.spend(-asked)
        self._make_room()
        return len(self.kinds) > count

    def _make_room(self) -> None:
        new = len(self.outcomes) - len(self.graph.after[0])
        self._meter.spend(4 * new * len(self.graph.after))
        unknown = array("i", [NOWHERE]) * new
        for after in self.graph.after:
            after += unknown

    def _draw(self, states: "array[int]", card: Any) -> "array[int]":
        # Most calls of the user's code are made here, so it does without `Call` until it must.
        draw, outcomes, meter = self._rules.draw, self.outcomes, self._meter
        nodes, endings, targets = self.nodes, self._endings, []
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
            if monotonic() > meter.due:
                meter.check()
        return array("i", targets)

    def _node(self, found: Any, source: Call) -> int:
        """The number of a state or an ending, which is added if it is new."""
        check_outcome(found, source)
        try:
            if isinstance(found, End):
                return self._ending(_kind(found), found.score)
            if found not in self.nodes:
                if self._is_usual:
                    return self._add_usual_state(found)
                self._add_states(found)
        except Exception as error:
            if source.arguments and not self._meter.has_stopped:
                error.add_note(f"after {source}")
            raise
        return self.nodes[found]

    def _ending(self, kind: type[End], score: Any) -> int:
        known = self._endings[kind]
        if score not in known:
            score = read_score(score, _CHECKED)
        if score not in known:
            try:
                worth = self._worth(score)
            except Exception as error:
                error.add_note(f"in utility({brief(score)})")
                raise
            known[score] = self.graph.add(0, worth, [])
            self.outcomes.append(kind(score))
            self._meter.spend(NODE_BYTES + ENDING_BYTES)
        return known[score]

    def _add_usual_state(self, state: Any) -> int:
        """What `_add_states` would do for the moves stop and draw, in a third of the time."""
        self._meter.add_state(state)
        stop = self._ending(End, self._rules.stop_score(state))
        node = self.nodes[state] = self.graph.add(IS_STATE | DRAWS, 0, [stop, DRAWING])
        self.outcomes.append(state)
        return node

    def _add_states(self, first: Any) -> None:
        """Depth first, so that a state is numbered after those that its moves lead to."""
        path = {first: self._open(first)}
        while path:
            state, (moves, name, waiting) = next(reversed(path.items()))
            for target in waiting:
                if target in path:
                    raise _loop([*path][[*path].index(target) :])
                if target not in self.nodes:
                    try:
                        path[target] = self._open(target)
                    except Exception as error:
                        if not self._meter.has_stopped:
                            error.add_note(f"after a move of {Call('moves', state)}")
                        raise
                    break
            else:
                path.popitem()
                self._close(state, moves, name)

    def _open(self, state: Any) -> tuple[Moves, str | None, Iterator[Any]]:
        """A state's moves, the policy's choice, and the states that play can move to."""
        self._meter.add_state(state)
        if monotonic() > self._meter.due:
            self._meter.check()
        moves = self._rules.offered(state)
        name = None if self._rules.policy is None else self._rules.chosen(state, moves)
        self._meter.spend(MOVES_BYTES + own_size(moves))
        played = moves.values() if name is None else [moves[name]]
        return moves, name, iter([x for x in played if x is not DRAW and not isinstance(x, End)])

    def _close(self, state: Any, moves: Moves, name: str | None) -> None:
        flags, options = IS_STATE, []
        for target in moves.values() if name is None else [moves[name]]:
            if target is DRAW:
                flags |= DRAWS
                options.append(DRAWING)
            elif isinstance(target, End):
                options.append(self._ending(_kind(target), target.score))
            else:
                flags |= LEADS_ON
                options.append(self.nodes[target])
        node = self.nodes[state] = self.graph.add(flags, 0, options)
        self.outcomes.append(state)
        if name is not None:
            self.chosen[node] = name
        self._offered[node] = moves

    def without_drawing(self, node: int) -> str | None:
        """The policy's move with the pile empty: its own, or in place of a draw the first other."""
        others = [name for name, target in self.moves(node).items() if target is not DRAW]
        return self.chosen[node] if self.chosen.get(node) in others else next(iter(others), None)

    def _with_empty_pile(self, node: int) -> int:
        """The ending that stands in for a draw, or NOWHERE if best play has another move."""
        path: list[int] = []
        while self.graph.flags[node]:
            state, name = self.outcomes[node], self.without_drawing(node)
            if name is None:
                if node not in self._stops:
                    self._stops[node] = self._ending(End, self._rules.stop_score(state))
                return self._stops[node]
            if self._rules.policy is None:
                return NOWHERE
            if node in path:
                raise _loop([self.outcomes[passed] for passed in path[path.index(node) :]])
            path.append(node)
            node = self._node(self.moves(node)[name], Call("moves", state))
        return node


_CHECKED = Call("a move")


def _kind(ending: End) -> type[End]:
    return Bust if isinstance(ending, Bust) else End


def _loop(states: list[Any]) -> ValueError:
    shown = [*map(brief, states[:5]), *["..."] * (len(states) > 5), brief(states[0])]
    return ValueError(
        f"the moves loop without drawing a card: {' -> '.join(shown)}; "
        "a move that finishes the game leads to End(score)"
    )
