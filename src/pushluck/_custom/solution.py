"""A game solved from one position."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import inf
from threading import Lock
from types import ModuleType
from typing import Any

from .._common.amounts import as_written
from .._common.budget import Budget
from .._common.limits import TooLargeError
from .._common.types import Number, Utility
from .._common.utility import CheckedUtility
from .._engines import backend
from .._engines.python import PATIENCE, frees_on_failure
from .._engines.python import custom as twin
from .._engines.python.custom.loops import Chain, trap_among
from .._engines.state_graph import DRAWING, DRAWS, NOWHERE, ROLLS, EndlessPlay, Payoffs
from .description import Description, brief
from .dice import Roll
from .explorer import Explorer
from .moves import Bust, Choice, End
from .usage import Usage

Counts = tuple[int, ...]


@dataclass(frozen=True)
class Problem:
    """A game, and how it is played and reckoned. `tie_break` is a utility for equal moves.

    `watch` is shown the solution now and then while it grows, and may raise to refuse it.
    """

    rules: Description
    utility: Utility | None
    exact: bool
    tie_break: Utility | None = None
    watch: "Callable[[Solution], None] | None" = None

    def ratio(self, numerator: int, denominator: int = 1) -> Number:
        return Fraction(numerator, denominator) if self.exact else numerator / denominator


class Solution:
    """Every position that can follow one. `solve` gives them values, and may be called again.

    With `every_move`, it also covers the first state's moves that a policy passes over.
    """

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
        self.usage = Usage(budget)
        self._use(twin if problem.exact else backend.engine("custom"))
        self.explorer = Explorer(problem.rules, pile, problem.exact, self._engine, self.usage)
        self._graph = self.explorer.graph
        self.usage.on_check = problem.watch and partial(problem.watch, self)
        roots = self.explorer.roots(state, every_move=every_move)
        self.root = roots[0]
        self._lock = Lock()  # an engine has one scratch
        self._loops_seen = 0
        # Cards count as one kind until a state that play reaches tells them apart. Then the search
        # starts again with the answers so far, which costs little: a split multiplies the piles.
        self._falls_back()
        while True:
            self._positions: twin.Positions = self._engine.Positions(self._graph, roots, self.usage)
            # No map or generator, where a user's StopIteration would pass for the search's end.
            for questions in self._positions.explore():
                if self.explorer.answer(questions) | self._falls_back():
                    break
            else:
                break
        self.usage.on_check = None
        self.solve(problem.utility, problem.tie_break, budget)

    def solve(self, utility: Utility | None, tie_break: Utility | None, budget: Budget) -> None:
        self.usage.budget = budget
        objectives = [self._payoffs(utility)]
        if tie_break is not None and self._problem.rules.policy is None:
            objectives.append(self._payoffs(tie_break))
        self._worths = objectives[0].worths
        try:
            self._positions.solve(objectives)
            self.value = self._worth(tuple(self._graph.copies), self.root, self.root)
        except EndlessPlay as endless:
            raise ValueError(self._describe(endless)) from None

    def endings(self, budget: Budget, halts: Container[int] = ()) -> list[tuple[Any, Number]]:
        """Each way that the game ends, with its chance. Play also ends in the nodes `halts`."""
        chances = {self.root: self._problem.ratio(1)}
        if self._graph.flags[self.root]:
            with self._lock:
                self.usage.budget = budget
                chances = self._positions.endings(halts)
        return [(self.explorer.outcomes[node], chance) for node, chance in chances.items()]

    def choice(self, cards: dict[Any, int], state: Any) -> Choice | None:
        """The advice with these cards left, or None if this solve did not cover it."""
        explorer = self.explorer
        if isinstance(state, End):
            return Choice(None, {}, self._problem.ratio(0))
        if isinstance(state, Roll):
            raise ValueError("a roll comes next, and no move; give the state that follows the roll")
        pile = (*(sum(cards.get(card, 0) for card in kind) for kind in explorer.kinds), 0)
        node = explorer.nodes.find(state)
        found = None if node is None else self._look_up(pile, node)
        if node is None or found is None:
            return None
        moves = explorer.moves(node)
        offered = {name: x for name, x in moves.items() if x != DRAWING or any(pile)}
        values: dict[str, Any] = {name: self._worth(pile, node, x) for name, x in offered.items()}
        if None in values.values():
            return None
        if node in explorer.chosen:
            move = explorer.chosen[node] if any(pile) else explorer.without_drawing(node)
        else:
            move = list(moves)[found[2]] if values else None
        return Choice(move, values, self._bust_chance(pile, node, list(offered.values())))

    def option_taken(self, pile: Counts, state: int) -> int:
        options = self._graph.options_of(state)
        if len(options) == 1:
            return options[0]
        found = self._look_up(pile, state)
        assert found is not None
        return options[found[2]]

    def _use(self, engine: ModuleType) -> None:
        self._engine = engine
        self.usage.patience = PATIENCE if engine is twin else 1

    def _falls_back(self) -> bool:
        """Change to the twin if a new loop is large, or is one that play could stay in."""
        loops = self.explorer.loops[self._loops_seen :]
        self._loops_seen += len(loops)
        if self._engine is twin or not any(
            len(loop) > self._engine.LARGEST_LOOP or trap_among(self._graph, loop) for loop in loops
        ):
            return False
        self._use(twin)
        return True

    def _payoffs(self, utility: Utility | None) -> Payoffs:
        exact, worths = self._problem.exact, {}
        worth: Callable[[Any], Number] = _as_fraction if exact else float
        if utility is not None:
            worth = CheckedUtility(utility, exact)
        for node, source in self.explorer.endings.items():
            score = self.explorer.outcomes[node].score
            try:
                worths[node] = worth(score)
            except Exception as error:
                error.add_note(f"in utility({brief(score)})")
                source.precede(error)
                raise
            self.usage.check_if_due()
        stakes = min(-min(worths.values(), default=0), max(worths.values(), default=0))
        return Payoffs(worths | {NOWHERE: -inf}, float(max(0, stakes)))

    def _look_up(self, pile: Counts, node: int) -> tuple[Number, Number, int] | None:
        with self._lock:
            self.usage.budget = Budget(self.usage.budget.memory)  # the solve's time is long past
            return self._positions.look_up(pile, node)

    def _worth(self, pile: Counts, state: int, option: int | None) -> Any:
        """Of an option in a state, or None if the search did not come there."""
        if option is None or (option == DRAWING and not self._graph.flags[state] & DRAWS):
            return None
        if option in self.explorer.endings:
            return self._worths[option]
        found = self._look_up(pile, state if option == DRAWING else option)
        return None if found is None else found[option == DRAWING]

    def _bust_chance(self, pile: Counts, state: int, options: list[Any]) -> Number:
        """That the next card, or else the first roll offered, busts before the next state."""
        graph, ratio = self._graph, self._problem.ratio
        if DRAWING in options:
            drawn = zip(graph.after, pile, strict=True)
            first = [(after[state], ratio(count, sum(pile))) for after, count in drawn if count]
        else:
            first = [(x, graph.one) for x in options if graph.flags[x] & ROLLS][:1]
        if not first:
            return ratio(0)
        steps, waiting = {DRAWING: first}, [node for node, _ in first]
        for node in waiting:
            if graph.flags[node] & ROLLS and node not in steps:
                steps[node] = graph.outcomes_of(node)
                waiting += graph.options_of(node)
        busts = {
            node: sum(p for x, p in outcomes if isinstance(self.explorer.outcomes[x], Bust))
            for node, outcomes in steps.items()
        }
        chance: Number = Chain(steps).values(busts)[DRAWING]
        return chance

    def _describe(self, endless: EndlessPlay) -> str:
        outcomes = [self.explorer.outcomes[node] for node in sorted(endless.nodes)]
        states = [f"the state {brief(x)}" for x in outcomes if not isinstance(x, Roll)]
        place = states[0] if states else "a Roll that leads only to rolls"
        if self._problem.rules.policy is not None:
            return f"the policy can play for ever from {place}, as no move that it makes can end"
        if endless.is_stalling:
            return (
                f"best play would go on for ever from {place}, rather than end on a loss; "
                "limit the rolls, or give them a risk"
            )
        return f"play goes on for ever from {place}, as nothing from there leads to an End"


def _as_fraction(score: Any) -> Fraction:
    return Fraction(as_written(score))


def solved(
    problem: Problem, pile: dict[Any, int], state: Any, budget: Budget, *, every_move: bool
) -> Solution:
    """A refusal's traceback would keep all that was built alive, beside the user's next try."""
    try:
        return frees_on_failure(Solution)(problem, pile, state, budget, every_move=every_move)
    except TooLargeError as refusal:
        raise refusal.with_traceback(None) from None


def advice(problem: Problem, pile: dict[Any, int], state: Any, budget: Budget) -> Choice:
    choice = solved(problem, pile, state, budget, every_move=True).choice(pile, state)
    assert choice is not None
    return choice
