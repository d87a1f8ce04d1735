"""A game that the user describes, and the strategies for it."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from types import EllipsisType
from typing import Any, Generic, TypeVar

from .._common.amounts import as_written, merged
from .._common.budget import Budget
from .._common.checks import real_number, whole_number
from .._common.distribution import Distribution
from .._common.limits import DEFAULT_MEMORY_LIMIT, MAX_COPIES, MAX_KINDS, TooLargeError
from .._common.settings import setting
from .._common.ties import TOLERANCE
from .._common.types import Number, Progress, Utility
from .._common.utility import at_least
from .description import Call, Description, brief, check_outcome
from .dice import Roll
from .moves import Bust, Choice, Draw, End, Score
from .simulation import simulate_game
from .solution import Problem, Solution, advice, solved

State = TypeVar("State", bound=Hashable)
Card = TypeVar("Card", bound=Hashable)


class Game(Generic[State, Card]):
    """Any game for one player that rolls dice, draws from a shuffled deck, or does both.

    deck: a mapping of card to count, if the game has cards. Drawn cards are not put back.
    start: the first state. Cards and states are any hashable values.
    draw(state, card): the next state, a `Roll`, `End(score)` or `Bust(score)`.
    score(state): what stopping here is worth.
    moves(state): a mapping of name to `DRAW`, a `Roll`, a state, an `End` or a `Bust`; or None
        for the usual `{"stop": End(score(state)), "draw": DRAW}`.

    >>> game = Game({1: 2, -1: 2}, start=0, draw=lambda total, card: total + card, score=int)
    >>> game.solve(exact=True).expected_score
    Fraction(2, 3)
    """

    def __init__(
        self,
        deck: Mapping[Card, int] | None = None,
        *,
        start: State | Roll,
        draw: Callable[[State, Card], State | Roll | End] | None = None,
        score: Callable[[State], Score] | None = None,
        moves: Callable[[State], Mapping[str, State | Roll | End | Draw] | None] | None = None,
    ) -> None:
        self._deck = {} if deck is None else _read_deck(deck)
        check_outcome(start, Call("start"))
        self._start = start
        if draw is None and self._deck:
            raise TypeError("a game with a deck needs draw, to say what each card does")
        if draw is not None and deck is None:
            raise TypeError("a game with draw needs a deck, a mapping of card to count")
        if moves is None and not isinstance(start, Roll):
            if draw is None:
                raise TypeError("a game with no deck needs moves, to offer its rolls")
            if score is None:
                raise TypeError("a game needs score, for the usual stop and draw, or its own moves")
        self._rules = Description(
            None if draw is None else _function(draw, "draw"),
            None if score is None else _function(score, "score"),
            None if moves is None else _function(moves, "moves"),
        )

    def solve(
        self,
        *,
        utility: Utility | None = None,
        target: Score | None = None,
        exact: bool = False,
        memory_limit: int = DEFAULT_MEMORY_LIMIT,
        progress: Progress | None = None,
    ) -> "GameStrategy[State, Card]":
        """The strategy with the highest expected score, or the highest expected `utility`.

        `target` plays for the best chance of that score or more, and among moves that give the
        same chance, for the best average.
        """
        problem = _problem(self._rules, utility, target, exact)
        return GameStrategy(self, problem, memory_limit, progress)

    def evaluate(
        self,
        policy: Callable[[State], str],
        *,
        utility: Utility | None = None,
        target: Score | None = None,
        exact: bool = False,
        memory_limit: int = DEFAULT_MEMORY_LIMIT,
        progress: Progress | None = None,
    ) -> "GameStrategy[State, Card]":
        """The strategy that makes the move named by `policy(state)`."""
        rules = replace(self._rules, policy=_function(policy, "policy"))
        return GameStrategy(self, _problem(rules, utility, target, exact), memory_limit, progress)

    def advise(
        self,
        hand: Iterable[Card] = (),
        *,
        seen: Iterable[Card] = (),
        state: State | EllipsisType = ...,
        utility: Utility | None = None,
        target: Score | None = None,
        exact: bool = False,
        memory_limit: int = DEFAULT_MEMORY_LIMIT,
        progress: Progress | None = None,
    ) -> Choice:
        """The best move once `hand` is drawn, in order, and `seen` is out of the deck.

        If `state` is given, the hand is not replayed but only taken out of the deck.
        """
        problem = _problem(self._rules, utility, target, exact)
        pile, state = self._position(hand, seen, state)
        with Budget(memory_limit, progress) as budget:
            return advice(problem, pile, state, budget)

    def _position(
        self, hand: Iterable[Card], seen: Iterable[Card], state: Any
    ) -> tuple[dict[Any, int], Any]:
        pile = dict(self._deck)
        cards = _take_out(pile, hand, "hand")
        _take_out(pile, seen, "seen")
        if state is ...:
            state = self._rules.replay(self._start, cards)
        else:
            check_outcome(state, Call("the call"))
        return {card: count for card, count in pile.items() if count}, state

    def __repr__(self) -> str:
        return f"<Game: {sum(self._deck.values()) or 'no'} cards, from {brief(self._start)}>"


class GameStrategy(Generic[State, Card]):
    """A way of playing a whole `Game`, from its `solve` or `evaluate`."""

    def __init__(
        self,
        game: Game[State, Card],
        problem: Problem,
        memory_limit: int,
        progress: Progress | None,
    ) -> None:
        self._game = game
        self._problem = problem
        self._memory_limit = memory_limit
        self._progress = progress
        self._solution: Solution | None = None
        self._results: tuple[Distribution, Number] | None = None
        self._value: Number = self._solved().value

    @property
    def value(self) -> Number:
        """The expected score; or the expected utility, or the chance of reaching the target."""
        return self._value

    @property
    def expected_score(self) -> Number:
        """The mean final score."""
        return self.value if self._problem.utility is None else self.distribution.mean()

    @property
    def distribution(self) -> Distribution:
        """The distribution of the final score, busts included."""
        return self._played()[0]

    @property
    def bust_probability(self) -> Number:
        """The chance that the game ends in a `Bust`."""
        return self._played()[1]

    def advise(
        self,
        hand: Iterable[Card] = (),
        seen: Iterable[Card] = (),
        *,
        state: State | EllipsisType = ...,
    ) -> Choice:
        """What this strategy does. A position that its solve did not reach means a new solve."""
        pile, state = self._game._position(hand, seen, state)
        known = self._solved().choice(pile, state)
        return known or advice(self._problem, pile, state, Budget(self._memory_limit))

    def simulate(
        self, games: int, seed: int | None = None, *, progress: Progress | None = None
    ) -> Distribution:
        """The share of each final score in that many random games. A seed repeats them."""
        with Budget(progress=progress or self._progress) as budget:
            return self._scores(simulate_game(self._solved(), games, seed, budget.report))

    def _solved(self) -> Solution:
        if self._solution is None:
            pile, state = self._game._position((), (), ...)
            with Budget(self._memory_limit, self._progress) as budget:
                self._solution = solved(self._problem, pile, state, budget, every_move=False)
        return self._solution

    def _played(self) -> tuple[Distribution, Number]:
        if self._results is None:
            solution = self._solved()
            with Budget(self._memory_limit, self._progress) as budget:
                endings = solution.endings(budget)
            busts = (chance for ending, chance in endings if isinstance(ending, Bust))
            bust = min(sum(busts, self._problem.ratio(0)), self._problem.ratio(1))
            self._results = self._scores(endings), bust
        return self._results

    def _scores(self, endings: list[tuple[End, Number]]) -> Distribution:
        pairs = []
        for ending, chance in endings:
            score = ending.score
            if isinstance(score, float):
                score = 0 if _is_rounding(score) else score
                score = as_written(score) if self._problem.exact else score
            pairs.append((score, chance))
        # Floats can round past 1.
        return Distribution({x: min(p, type(p)(1)) for x, p in merged(pairs).items()})

    def __getstate__(self) -> dict[str, Any]:
        # The table belongs to one backend; it is solved again when it is needed.
        return vars(self) | {"_solution": None, "_progress": None}

    def __repr__(self) -> str:
        rule = "optimal" if self._problem.rules.policy is None else "a policy"
        return f"<GameStrategy: {rule}, value {self.value}>"


def _problem(rules: Description, utility: Utility | None, target: Any, exact: bool) -> Problem:
    if target is None:
        return Problem(rules, utility, bool(exact))
    if utility is not None:
        raise ValueError("give a utility or a target, not both")
    real_number(target, setting("target"))
    return Problem(rules, at_least(target), bool(exact), tie_break=as_written)


def _is_rounding(score: float) -> bool:
    """Like what 0.3 - 0.1 - 0.2 leaves: tiny, and just the last bits of ordinary numbers."""
    return abs(score) < TOLERANCE and (score * 2**64).is_integer()


def _function(found: Any, name: str) -> Any:
    if not callable(found):
        raise TypeError(f"{name} must be a function, not {type(found).__name__} ({brief(found)})")
    return found


def _read_deck(deck: Any) -> dict[Any, int]:
    if not hasattr(deck, "items"):
        raise TypeError(
            f"a game's deck maps each card to its count, and is not a {type(deck).__name__}; "
            "collections.Counter(cards) makes one from a list of cards"
        )
    counts: Counter[Any] = Counter()
    for card, count in deck.items():
        what = f"the count of card {brief(card)}"
        counts[card] += whole_number(count, what, least=0)
        if counts[card] > MAX_COPIES:
            raise TooLargeError(f"{what} is {brief(counts[card])}; the limit is {MAX_COPIES:,}")
    if len(+counts) > MAX_KINDS:
        raise TooLargeError(f"the deck has more than {MAX_KINDS:,} kinds of card, the limit")
    return dict(counts)


def _take_out(pile: dict[Any, int], cards: Any, what: str) -> list[Any]:
    """Remove cards from the pile, and list them as the deck has them."""
    hint = "" if pile else "; this game has no cards, so say where you are with state="
    if isinstance(cards, str | bytes | Mapping) or not isinstance(cards, Iterable):
        raise TypeError(f"{what} must be a list of cards, not {brief(cards)}{hint}")
    names, taken = {card: card for card in pile}, []
    for card in cards:
        try:
            taken.append(names[card])
        except (KeyError, TypeError):
            raise ValueError(f"{what} has {brief(card)}, which is not in the deck{hint}") from None
        pile[card] -= 1
        if pile[card] < 0:
            raise ValueError(f"hand and seen have more of card {brief(card)} than the deck")
    return taken
