"""The user's functions, called so that every fault says where it happened."""

import reprlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from .._common.checks import real_number, show
from .._common.ties import TOLERANCE
from .._common.utility import MAX_WORTH
from .dice import Die, Roll
from .moves import DRAW, Bust, End

Moves = Mapping[str, Any]

_SHORT = reprlib.Repr()
_SHORT.maxtuple = _SHORT.maxfrozenset = _SHORT.maxlist = 20
_SHORT.maxstring, _SHORT.maxother = 60, 200


def brief(found: object) -> str:
    """A state or a card, cut short only if it is very long."""
    return show(found) if isinstance(found, int) else _SHORT.repr(found)


class Call:
    """A call of a user's function, put into words only if a message needs it.

    The call of a roll's result also knows the call that made the roll.
    """

    __slots__ = ("arguments", "maker", "name")

    def __init__(self, name: str, *arguments: object, maker: "Call | None" = None) -> None:
        self.name = name
        self.arguments = arguments
        self.maker = maker

    def __call__(self, function: Callable[..., Any]) -> Any:
        try:
            return function(*self.arguments)
        except Exception as error:
            self.blame(error)
            raise

    def blame(self, error: Exception) -> None:
        error.add_note(f"in {self}")

    def precede(self, error: Exception) -> None:
        """Say how play came to the place of an error."""
        if self.arguments:
            error.add_note(f"after {'a move of ' * (self.name == 'moves')}{self}")
        if self.maker is not None:
            error.add_note(f"of a Roll from {self.maker}")

    def __str__(self) -> str:
        names = ("face",) if self.name == "result" else ("state", "card")
        named = zip(names, self.arguments, strict=False)
        listed = ", ".join(f"{name}={brief(found)}" for name, found in named)
        return f"{self.name}({listed})" if listed else self.name


def read_score(found: Any, source: Call) -> int | float | Fraction:
    """An int if it is whole; otherwise a float stays one, and the rest become fractions."""
    if type(found) is int and -MAX_WORTH < found < MAX_WORTH:
        return found
    if found is None:
        raise TypeError(f"{source} gave None for a score; is a return missing?")
    try:
        score = real_number(found, "a score")
    except (TypeError, ValueError) as error:
        raise type(error)(f"{source}: {error}") from None
    if not -MAX_WORTH < score < MAX_WORTH:
        raise ValueError(f"{source}: a score must be below 1e290, not {show(found)}")
    if score.denominator == 1:
        return score.numerator
    if not isinstance(found, float):
        return score
    meant = _without_rounding(float(found))
    return int(meant) if meant.is_integer() else meant


def _without_rounding(score: float) -> float:
    """0.8 for 0.1 + 0.7: a float that misses a short decimal by rounding alone stands for it."""
    short = float(f"{score:.10g}")
    return short if abs(short - score) <= min(0.1 * TOLERANCE * abs(score), 1e-6) else score


def check_outcome(found: Any, source: Call) -> None:
    """It must be a state, a `Roll`, an `End` or a `Bust`. Only the first state can be None."""
    if isinstance(found, End):
        read_score(found.score, source)
    elif found is None and source.arguments:
        raise TypeError(f"{source} gave None for a state; is a return missing?")
    elif found is End or found is Bust:
        raise TypeError(f"{source} gave the class {found.__name__}; write {found.__name__}(score)")
    elif found is Roll:
        raise TypeError(f"{source} gave the class Roll; write Roll(die, result)")
    elif type(found) is Die:
        raise TypeError(f"{source} gave a die; to roll it, write Roll(die, result)")
    elif found is DRAW:
        raise TypeError(f"{source} gave DRAW, which is a move; give a state, an End or a Bust")
    else:
        try:
            hash(found)
        except TypeError as error:
            raise TypeError(
                f"{source} gave the state {brief(found)}, which is not hashable ({error}); "
                "use tuples, frozensets or a frozen dataclass"
            ) from None


@dataclass(frozen=True)
class Description:
    """The functions of a game, and the policy that plays it; None plays optimally.

    enough: a score that nothing improves on, so that play stops as soon as it can have that.
    """

    draw: Callable[[Any, Any], Any] | None
    score: Callable[[Any], Any] | None
    moves: Callable[[Any], Any] | None
    policy: Callable[[Any], Any] | None = None
    enough: int | None = None

    def stop_score(self, state: Any) -> int | float | Fraction:
        if self.score is None:
            raise TypeError(
                f"the game needs a score function for the state {brief(state)}: either moves "
                "returned None there, or the pile is empty and the only move is DRAW"
            )
        try:
            found = self.score(state)
        except Exception as error:
            Call("score", state).blame(error)
            raise
        if type(found) is int and -MAX_WORTH < found < MAX_WORTH:
            return found
        return read_score(found, Call("score", state))

    def offered(self, state: Any) -> Moves:
        """Each move's name, and where it leads. Those places are yet to be checked."""
        try:
            moves = None if self.moves is None else self.moves(state)
        except Exception as error:
            Call("moves", state).blame(error)
            raise
        if type(moves) is dict and moves and None not in moves:
            return moves
        call = Call("moves", state)
        if moves is None:
            if self.draw is None:
                raise TypeError(f"{call} gave None in a game with no deck; is a return missing?")
            return {"stop": End(self.stop_score(state)), "draw": DRAW}
        if not isinstance(moves, Mapping):
            raise TypeError(f"{call} must give a mapping from names to moves, not {brief(moves)}")
        if not moves:
            raise ValueError(f"{call} gave no moves; to finish, offer one that leads to an End")
        if None in moves:
            raise ValueError(f"{call} named a move None, which stands for the end of the game")
        return moves

    def chosen(self, state: Any, moves: Moves) -> str | None:
        """The one move that is played, or None if best play has to weigh them all."""
        name = None if self.policy is None else self._policy_move(state, moves)
        if self.enough is not None:
            for end, target in moves.items():
                if (
                    isinstance(target, End)
                    and read_score(target.score, Call("moves", state)) >= self.enough
                ):
                    name = end
                    break
        if name is not None:
            _check_moves(moves, state)
        return name

    def _policy_move(self, state: Any, moves: Moves) -> str:
        """The policy is asked only where there is a choice."""
        assert self.policy is not None
        if len(moves) == 1:
            return next(iter(moves))
        call = Call("policy", state)
        found = call(self.policy)
        for name in moves:
            if name == found:
                return name
        raise ValueError(
            f"{call} gave {brief(found)}, which is not a move there; "
            f"the moves are {', '.join(map(brief, moves))}"
        )

    def replay(self, state: Any, hand: list[Any]) -> Any:
        """The state after these cards. A move is made on the way only if it is the only one."""
        for card in hand:
            passed = set()
            while not isinstance(state, End):
                if isinstance(state, Roll):
                    raise ValueError(
                        f"the hand cannot be replayed, since a roll comes before the card "
                        f"{brief(card)}; give the state too"
                    )
                targets = [DRAW]
                if self.moves is not None:
                    targets = list(_check_moves(self.offered(state), state).values())
                if any(target is DRAW for target in targets):
                    break
                if len(targets) > 1 or state in passed:
                    raise ValueError(
                        f"the hand cannot be replayed, since the state {brief(state)} offers no "
                        f"DRAW for the card {brief(card)}; give the state too"
                    )
                passed.add(state)
                state = targets[0]
            else:
                raise ValueError(f"the game is over before the card {brief(card)} of the hand")
            call = Call("draw", state, card)
            assert self.draw is not None
            state = call(self.draw)
            check_outcome(state, call)
        return state


def _check_moves(moves: Moves, state: Any) -> Moves:
    for target in moves.values():
        if target is not DRAW:
            check_outcome(target, Call("moves", state))
    return moves
