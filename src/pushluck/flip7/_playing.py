"""Bots play one match."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from .._common.checks import show, true_or_false, whole_number
from .._common.types import Card, Deck
from . import _moves
from ._match import Match
from ._position import Position, position_of
from ._round import DECK
from ._settings import GOAL, read_players
from ._state import Counts, State, receivers
from .bots import Bot

MAX_IDLE_ROUNDS = 1000  # in a row, in which the lead comes no nearer to winning


def play(
    bots: Iterable[Bot], *, seed: int | None = None, goal: int = GOAL, deck: Deck = DECK
) -> Match:
    """One finished match, with `bots[0]` in seat 0, who is dealt first. A seed repeats it."""
    seated = read_bots(bots)
    names = [f"{type(bot).__name__} {seat}" for seat, bot in enumerate(seated)]
    match = Match(names, goal=goal, deck=deck)
    for move, choice, _ in moves_of(seated, match.position._state, f"{read_seed(seed)} 0"):
        getattr(match, move)(choice)
    return match


def play_on(bots: Iterable[Bot], position: Position, *, seed: int | None = None) -> Position:
    """The last position of a match that is played out from this one, with a bot in each seat."""
    if not isinstance(position, Position):
        raise TypeError(f"position must be a Position, not {show(position)}")
    seated, state = read_bots(bots), position._state
    if len(seated) != len(state.seats):
        raise ValueError(f"there are {len(state.seats)} players, but {len(seated)} bots")
    return position_of(last_state(seated, _moves.settled(state), f"{read_seed(seed)} 0"))


def last_state(bots: Sequence[Bot], state: State, seed: str) -> State:
    for _, _, after in moves_of(bots, state, seed):
        state = after
    return state


def moves_of(
    bots: Sequence[Bot], state: State, seed: str
) -> Iterator[tuple[str, Card | None, State]]:
    """Play to the end: each move's name in Match, its argument, and the state after it."""
    cards, checked, lead = _Shuffles(seed), state.round, 0
    while state.winner is None:
        seat, phase = state.due, state.phase
        if phase == "give":
            receiver = _aim_of(bots[seat], state)
            state = _moves.give(state, receiver)
            yield "give", receiver, state
        elif phase == "choose" and not _call_of(bots[seat], state):
            state = _moves.stay(state, seat)
            yield "stay", None, state
        else:
            card = cards.draw(state.next_pile)
            state = _moves.flip(state, seat, card)
            yield "flip", card, state
        if state.round >= checked + MAX_IDLE_ROUNDS:
            before, lead = lead, min(max(seat.total for seat in state.seats), state.goal)
            checked = state.round
            if lead == before and state.winner is None:
                raise ValueError(
                    f"with these bots and this deck the match does not end: for "
                    f"{MAX_IDLE_ROUNDS:,} rounds no one has scored, or broken the tie"
                )


class _Shuffles:
    """Each shuffle has its own seed, so it does not depend on how the last was played."""

    def __init__(self, seed: str) -> None:
        self._seed, self._done = seed, 0
        self._pile: list[Card] = []

    def draw(self, pile: Counts) -> Card:
        if not self._pile:
            self._pile = list(Counter(pile).elements())
            Random(f"{self._seed} {self._done}").shuffle(self._pile)
            self._done += 1
        return self._pile.pop()


def _call_of(bot: Bot, state: State) -> bool:
    call = bot.draws(position_of(state))
    return call if type(call) is bool else true_or_false(call, f"{type(bot).__name__}.draws()")


def _aim_of(bot: Bot, state: State) -> int:
    assert state.waiting is not None
    what, able = f"{type(bot).__name__}.aims()", receivers(state.seats, state.waiting)
    seat = whole_number(bot.aims(position_of(state), state.waiting), what)
    if seat not in able:
        raise ValueError(f"{what} must be one of seats {able} for a {state.waiting}, not {seat}")
    return seat


def read_bots(found: object) -> tuple[Bot, ...]:
    bots = read_players(found, "bots")
    for bot in bots:
        if isinstance(bot, type):
            raise TypeError(f"a bot must be an instance: {bot.__name__}(), not {bot.__name__}")
        for method in ("draws", "aims"):
            if not callable(getattr(bot, method, None)):
                raise TypeError(
                    "a bot has draws(position) and aims(position, card), "
                    f"but {show(bot)} has no method {method}"
                )
    return bots


def read_seed(found: int | None) -> int:
    return Random().getrandbits(64) if found is None else whole_number(found, "seed")
