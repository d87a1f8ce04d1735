"""A game solved from one position."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from threading import Lock
from typing import Any

from .._common.budget import Budget
from .._common.limits import TooLargeError
from .._common.shuffling import Pile, simulate
from .._common.types import Number, Utility
from .._common.utility import CheckedUtility
from .._engines import backend
from .._engines.python import PATIENCE, frees_on_failure
from .._engines.python import custom as twin
from .._engines.state_graph import DRAWING, DRAWS
from .description import Description
from .machine import Machine
from .meter import Meter
from .moves import DRAW, Bust, Choice, End


@dataclass(frozen=True)
class Problem:
    """A game, and how it is played and reckoned."""

    rules: Description
    utility: Utility | None
    exact: bool

    def ratio(self, numerator: int, denominator: int = 1) -> Number:
        return Fraction(numerator, denominator) if self.exact else numerator / denominator


class Solution:
    """With `every_move`, it also prices the first state's moves that a policy passes over."""

    def __init__(
        self,
        problem: Problem,
        pile: dict[Any, int],
        state: Any,
        budget: Budget,
        *,
        every_move: bool,
    ) -> None:
        self._problem = problem
        engine = twin if problem.exact else backend.engine("custom")
        self._meter = meter = Meter(budget, PATIENCE if engine is twin else 1)
        worth: Callable[[Any], Number] = Fraction if problem.exact else float
        if problem.utility is not None:
            worth = CheckedUtility(problem.utility, problem.exact)
        self._machine = machine = Machine(problem.rules, pile, worth, problem.exact, meter)
        self._graph = graph = machine.graph
        roots = machine.roots(state, every_move=every_move)
        self._root = roots[0]
        # Cards count as one kind until a state that play reaches tells them apart. Then the search
        # starts again with the answers so far, which costs little: a split multiplies the piles.
        while True:
            self._positions: twin.Positions = engine.Positions(graph, roots, meter)
            # No map or generator, where a user's StopIteration would pass for the search's end.
            for questions in self._positions.explore():
                if machine.answer(questions):
                    break
            else:
                break
        self._positions.solve()
        # The compiled engine has one scratch for each of these.
        self._looking, self._playing = Lock(), Lock()
        # Rounding grows with the gains and losses that can cancel each other.
        self._stakes = float(max(0, min(-min(graph.worths[1:]), max(graph.worths))))

    @property
    def value(self) -> Number:
        worth = self._worth(tuple(self._graph.copies), self._root, self._root)
        assert worth is not None
        return worth

    def endings(self, budget: Budget) -> list[tuple[End, Number]]:
        """Each way that the game ends, with its chance."""
        chances = {self._root: self._problem.ratio(1)}
        if self._graph.flags[self._root]:
            with self._playing:
                self._meter.budget = budget
                chances = self._positions.endings(self._stakes)
        return [(self._machine.outcomes[node], chance) for node, chance in chances.items()]

    def choice(self, cards: dict[Any, int], state: Any) -> Choice | None:
        """The advice with these cards left, or None if this solve did not cover it."""
        machine, graph, never = self._machine, self._graph, self._problem.ratio(0)
        if isinstance(state, End):
            return Choice(None, {}, never)
        pile = (*(sum(cards.get(card, 0) for card in kind) for kind in machine.kinds), 0)
        node = machine.nodes.get(state)
        if node is None or self._worth(pile, node, node) is None:
            return None
        values, busts = {}, never
        for name, target in machine.moves(node).items():
            if target is not DRAW:
                worth = self._worth(pile, node, machine.node_of(target))
            elif not any(pile):
                continue
            elif graph.flags[node] & DRAWS:
                worth = self._worth(pile, node, DRAWING)
                drawn = (machine.outcomes[after[node]] for after in graph.after)
                busting = (n for n, x in zip(pile, drawn, strict=True) if isinstance(x, Bust))
                busts = self._problem.ratio(sum(busting), sum(pile))
            else:
                worth = None
            if worth is None:
                return None
            values[name] = worth
        if not values:
            move = None
        elif self._problem.rules.policy is None:
            move = list(values)[twin.first_best(list(values.values()), self._stakes)]
        else:
            move = machine.chosen[node] if any(pile) else machine.without_drawing(node)
        return Choice(move, values, busts)

    def simulate(self, games: int, seed: int | None) -> list[tuple[End, float]]:
        """Each way that shuffled games ended, with its share."""
        graph = self._graph

        @lru_cache(2**16)
        def choose(pile: tuple[int, ...], state: int) -> int:
            options = graph.options_of(state)
            worths: list[Any] = [self._worth(pile, state, option) for option in options]
            return options[twin.first_best(worths, self._stakes)]

        def play(shuffled: Pile[int]) -> int:
            node, pile = self._root, graph.copies.copy()
            while graph.flags[node]:
                option = choose(tuple(pile), node)
                if option == DRAWING:
                    kind = shuffled.draw() if shuffled.left else -1
                    pile[kind] -= 1
                    option = graph.after[kind][node]
                node = option
            return node

        shares = simulate(play, dict(enumerate(graph.copies)), games, seed)
        return [(self._machine.outcomes[node], share) for node, share in shares.items()]

    def _worth(self, pile: tuple[int, ...], state: int, option: int | None) -> Number | None:
        """Of an option in a state, or None if the search did not come there."""
        if option is None:
            return None
        if option != DRAWING and not self._graph.flags[option]:
            return self._graph.worths[option]
        with self._looking:
            found = self._positions.look_up(pile, state if option == DRAWING else option)
        return None if found is None else found[option == DRAWING]


def solved(
    problem: Problem, pile: dict[Any, int], state: Any, budget: Budget, *, every_move: bool
) -> Solution:
    """A refusal's traceback would keep all that was built alive, beside the user's next try."""
    try:
        return frees_on_failure(Solution)(problem, pile, state, budget, every_move=every_move)
    except TooLargeError as refusal:
        raise refusal.with_traceback(None) from None
