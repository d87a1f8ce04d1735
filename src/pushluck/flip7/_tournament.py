"""Bots play matches against each other."""

import pickle
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import sqrt
from random import Random

from .._common.budget import Budget
from .._common.checks import show, true_or_false, whole_number
from .._common.types import Card, Deck, Progress
from . import _moves
from ._match import Match
from ._position import position_of
from ._round import DECK
from ._settings import GOAL, read_goal, read_match_deck, read_players
from ._state import Counts, State, receivers
from .bots import Bot

MAX_IDLE_ROUNDS = 1000  # in a row, in which the lead comes no nearer to winning
DEALS_AT_A_TIME = 25
Z_95 = 1.959964


@dataclass(frozen=True)
class Standing:
    """One bot's result. Its true share is within `margin` of `share`, with 95% confidence."""

    bot: Bot
    wins: int
    share: float
    margin: float


def play(
    bots: Iterable[Bot], *, seed: int | None = None, goal: int = GOAL, deck: Deck = DECK
) -> Match:
    """One finished match, with `bots[0]` in seat 0, who is dealt first. A seed repeats it."""
    seated = _read_bots(bots)
    names = [f"{type(bot).__name__} {seat}" for seat, bot in enumerate(seated)]
    match = Match(names, goal=goal, deck=deck)
    for move, choice, _ in _moves_of(seated, match.position._state, f"{_read_seed(seed)} 0"):
        getattr(match, move)(choice)
    return match


def tournament(
    bots: Iterable[Bot],
    matches: int,
    *,
    seed: int | None = None,
    workers: int = 1,
    goal: int = GOAL,
    deck: Deck = DECK,
    progress: Progress | None = None,
) -> tuple[Standing, ...]:
    """Each bot's standing, in the order given. A seed repeats them, with any number of workers.

    Each deal is played once for each bot, with the same shuffles and the seats turned by one.
    """
    seated, matches = _read_bots(bots), whole_number(matches, "matches", least=1)
    workers = whole_number(workers, "workers", least=1)
    start = _moves.start(read_match_deck(deck), read_goal(goal), len(seated))
    step = len(seated) * min(DEALS_AT_A_TIME, -(-matches // (len(seated) * workers)))
    shares = (range(first, min(first + step, matches)) for first in range(0, matches, step))
    work = partial(_winners, seated, start, _read_seed(seed))
    winners: list[int] = []
    with Budget(progress=progress) as budget:
        for more in _mapped(work, shares, min(workers, -(-matches // step))):
            winners += more
            budget.report(len(winners) / matches)
    deals = [Counter(winners[at : at + len(seated)]) for at in range(0, matches, len(seated))]
    return tuple(_standing(bot, place, deals) for place, bot in enumerate(seated))


def _mapped(
    work: "partial[list[int]]", shares: Iterable[range], workers: int
) -> Iterator[list[int]]:
    if workers == 1:
        yield from map(work, shares)
        return
    from concurrent.futures import ProcessPoolExecutor

    try:
        pickle.dumps(work)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise TypeError(f"bots must pickle, to be sent to other workers: {error}") from None
    pool = ProcessPoolExecutor(workers)
    try:
        yield from pool.map(work, shares)
    finally:
        pool.shutdown(cancel_futures=True)


def _winners(bots: tuple[Bot, ...], start: State, seed: int, matches: range) -> list[int]:
    """The place in `bots` of each match's winner."""
    winners = []
    for match in matches:
        deal, turned = divmod(match, len(bots))
        *_, (_, _, end) = _moves_of(bots[turned:] + bots[:turned], start, f"{seed} {deal}")
        assert end.winner is not None
        winners.append((end.winner + turned) % len(bots))
    return winners


def _standing(bot: Bot, place: int, deals: list[Counter[int]]) -> Standing:
    """The matches of one deal are not independent, so the spread is taken between deals."""
    wins, matches = sum(deal[place] for deal in deals), sum(deal.total() for deal in deals)
    share = wins / matches
    squares = sum((deal[place] - share * deal.total()) ** 2 for deal in deals)
    # As in Wilson's interval, the second term keeps a few deals that agree from seeming certain.
    margin = Z_95 * sqrt(squares / matches**2 + (Z_95 / (len(deals) + Z_95**2)) ** 2)
    return Standing(bot, wins, share, margin)


def _moves_of(
    bots: Sequence[Bot], state: State, seed: str
) -> Iterator[tuple[str, Card | None, State]]:
    """Play to the end: each move's name in Match, its argument, and the state after it."""
    cards, checked, lead = _Shuffles(seed), 0, 0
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


def _read_bots(found: object) -> tuple[Bot, ...]:
    bots = read_players(found, "bots")
    for bot in bots:
        if isinstance(bot, type):
            raise TypeError(f"a bot must be an instance: {bot.__name__}(), not {bot.__name__}")
        if not all(callable(getattr(bot, method, None)) for method in ("draws", "aims")):
            raise TypeError(f"a bot has draws(position) and aims(position, card); {show(bot)} not")
    return bots


def _read_seed(found: int | None) -> int:
    return Random().getrandbits(64) if found is None else whole_number(found, "seed")
