"""A race to a goal between seats that take turns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from math import gcd
from types import EllipsisType
from typing import Any, Literal, TypeAlias

from .._common.budget import Budget
from .._common.checks import show, whole_number
from .._common.distribution import Distribution
from .._common.limits import DEFAULT_MEMORY_LIMIT, TooLargeError
from .._common.settings import setting
from .._common.types import Progress
from .._custom.game import Game, GameStrategy
from .._custom.moves import Choice
from .._draw.strategy import Strategy
from .._engines.race_tables import Turn
from .duel import Duel
from .fixed import Outcome, race_fixed
from .seats import FixedSeat, GameSeat
from .solo import rounds_to_go
from .track import MAX_POINTS, Clock, Track

MAX_SEATS = 18
Seat: TypeAlias = Game[Any, Any] | GameStrategy[Any, Any] | Strategy | Distribution


def race(
    seats: Iterable[Seat],
    *,
    goal: int,
    finish: Literal["first", "round"] = "first",
    memory_limit: int = DEFAULT_MEMORY_LIMIT,
    progress: Progress | None = None,
) -> "Race":
    """Seats take turns, and add each turn's score to a total that never falls below 0.

    seats: a `Game` plays to win, which takes a race of one or two. A strategy plays as it always
        does, and a `Distribution` just scores.
    finish: with "first", the first total at the goal wins at once. With "round", the round is
        played out and the highest total wins; if that is shared, all play another round.

    >>> coin = Distribution({0: 0.5, 1: 0.5})
    >>> [round(chance, 4) for chance in race([coin, coin], goal=1).win_chances]
    [0.6667, 0.3333]
    """
    return Race(seats, goal, finish, memory_limit, progress)


class Race:
    """A solved race, from `race`.

    win_chances: one for each seat, from totals of 0.
    lengths: the distribution of the number of rounds begun; None if a seat plays to win.
    margin: 0, unless what follows a shared lead had to be sampled. Then each chance is within
        this of the true one, 19 times in 20.
    """

    def __init__(
        self, seats: Any, goal: int, finish: str, memory_limit: int, progress: Progress | None
    ) -> None:
        given = _read_seats(seats)
        self.goal = _read_points(goal, setting("goal"), least=1)
        if finish not in ("first", "round"):
            raise ValueError(f"{setting('finish')} must be 'first' or 'round', not {show(finish)}")
        self.finish = finish
        self._memory_limit, self._progress = memory_limit, progress
        self._choosers = sum(isinstance(seat, Game) for seat in given)
        self._is_solo = len(given) == self._choosers == 1
        self._solved: dict[
            int, Any
        ] = {}  # by unit, as totals that play never gives need a finer one
        self.lengths: Distribution | None = None
        self.margin = 0.0
        with Budget(memory_limit, progress) as budget:
            start, clock = (0,) * len(given), Clock(budget)
            track = Track(self.goal, finish == "round" and not self._is_solo, unit=1)
            self._seats = _seat(given, track, clock)
            unit = gcd(*(score for seat in self._seats for score in seat.scores)) or 1
            self._track = replace(track, unit=unit)
            if self._choosers:
                self.win_chances = self._chances(start, 0, clock)
            else:
                outcome = self._fixed_outcome(start, 0, clock)
                self.win_chances = outcome.win_chances
                self.lengths, self.margin = outcome.lengths, outcome.margin

    @cached_property
    def rounds(self) -> float:
        """The mean number of rounds begun."""
        if self.lengths is not None:
            return float(self.lengths.mean())
        solved = self._solved[self._track.unit]
        if self._is_solo:
            return float(solved[0])
        with Budget(self._memory_limit, self._progress) as budget:
            return float(solved.rounds(Clock(budget)))

    def chances(self, totals: Iterable[int], seat: int = 0) -> tuple[float, ...]:
        """Each seat's chance to win from these totals, when that seat's turn is about to start."""
        return self._chances(*self._read_position(totals, seat), Clock(Budget(self._memory_limit)))

    def advise(
        self,
        totals: Iterable[int],
        seat: int,
        hand: Iterable[Any] = (),
        *,
        seen: Iterable[Any] = (),
        state: Any | EllipsisType = ...,
    ) -> Choice:
        """The best move within a seat's turn, as `Game.advise` gives it, from the totals before it.

        The values are chances to win. For a seat alone they are the rounds still to play after
        this one, so the lowest is best.
        """
        before, seat = self._read_position(totals, seat)
        player, clock = self._seats[seat], Clock(Budget(self._memory_limit))
        if not isinstance(player, GameSeat):
            raise ValueError(
                f"seat {seat} plays a fixed way, so ask its strategy; for advice on how to win, "
                "put a Game in that seat of a race of one or two"
            )
        if self._winner(before, seat) is not None:
            raise ValueError(f"the race is over at the totals {list(before)}")
        most = max(self._solution(before, clock)[0]) if self._is_solo else 0

        def worth(score: int) -> float:
            after = (*before[:seat], max(before[seat] + score, 0), *before[seat + 1 :])
            if not self._is_solo:
                return self._chances(after, 1 - seat, clock)[seat]
            if after[0] >= self.goal:
                return most
            rounds, track = self._solution(after, clock)
            return float(max(most - rounds[after[0] // track.unit], 0))

        need = None if self._track.finishes_round else self.goal - before[seat]
        choice = player.advise((hand, seen, state), (before, seat), worth, need, clock.budget)
        if self._is_solo:
            return replace(choice, values={name: most - x for name, x in choice.values.items()})
        return choice

    def _chances(self, totals: tuple[int, ...], seat: int, clock: Clock) -> tuple[float, ...]:
        winner = self._winner(totals, seat)
        if winner is not None:
            return tuple(float(place == winner) for place in range(len(totals)))
        if not self._choosers:
            return self._fixed_outcome(totals, seat, clock).win_chances
        solved, track = self._solution(totals, clock)
        if self._is_solo:
            return (1.0,)
        return tuple(solved.chances([total // track.unit for total in totals], seat, clock))

    def _winner(self, totals: tuple[int, ...], seat: int) -> int | None:
        lead = max(totals)
        if lead < self.goal:
            return None
        if self._track.finishes_round:
            return totals.index(lead) if seat == 0 and totals.count(lead) == 1 else None
        if sum(total >= self.goal for total in totals) > 1:
            raise ValueError(f"only one total can reach the goal of this race, not {list(totals)}")
        return totals.index(lead)

    def _fixed_outcome(self, totals: tuple[int, ...], seat: int, clock: Clock) -> Outcome:
        turns, track = self._solution(totals, clock)
        return race_fixed(turns, [total // track.unit for total in totals], seat, track, clock)

    def _solution(self, totals: tuple[int, ...], clock: Clock) -> tuple[Any, Track]:
        """What answers for these totals: a `Duel`, one seat's rounds to go, or the fixed turns."""
        track = self._track
        if (unit := gcd(track.unit, *totals)) != track.unit:
            track = replace(track, unit=unit)
        if unit not in self._solved:
            solved: Any = self._turns(track, clock)
            if self._is_solo:
                solved = rounds_to_go(solved[0], track.goal, clock)
            elif self._choosers:
                solved = Duel(solved, self._choosers == 2, track, clock)
            self._solved[unit] = solved
        return self._solved[unit], track

    def _turns(self, track: Track, clock: Clock) -> list[Turn]:
        turns = {seat: seat.turn(track, clock) for seat in dict.fromkeys(self._seats)}
        if not any(
            turn.top if isinstance(seat, GameSeat) else max(turn.outcomes(track.goal)) > 0
            for seat, turn in turns.items()
        ):
            raise ValueError("this race would never end, as no seat can score")
        return [turns[seat] for seat in self._seats]

    def _read_position(self, totals: Any, seat: Any) -> tuple[tuple[int, ...], int]:
        count = len(self._seats)
        if isinstance(totals, str | Mapping) or not isinstance(totals, Iterable):
            raise TypeError(f"totals must list a total for each seat, not be {show(totals)}")
        totals = tuple(_read_points(total, "a total", least=0) for total in totals)
        if len(totals) != count:
            raise ValueError(
                f"this race needs a total for each of {count} seats, not {len(totals)}"
            )
        seat = whole_number(seat, "seat", least=0)
        if seat >= count:
            raise ValueError(f"seat must be from 0 to {count - 1}, not {show(seat)}")
        return totals, seat

    def __repr__(self) -> str:
        if len(self._seats) == 1:
            return f"<Race to {self.goal:,}: alone, it takes {self.rounds:.2f} rounds>"
        chances = ", ".join(f"{chance:.1%}" for chance in self.win_chances)
        return f"<Race to {self.goal:,}: the seats win {chances}>"


def _read_seats(seats: Any) -> Sequence[Seat]:
    name = setting("seats")
    if isinstance(seats, str | Mapping) or not isinstance(seats, Iterable):
        raise TypeError(f"{name} must be a list, such as [game, game], not {show(seats)}")
    seats = list(seats)
    if not seats:
        raise ValueError(f"{name} is empty; a race needs at least one seat")
    if len(seats) > MAX_SEATS:
        raise TooLargeError(f"a race has {MAX_SEATS} seats at most, not {len(seats):,}")
    for place, seat in enumerate(seats):
        if not isinstance(seat, Game | GameStrategy | Strategy | Distribution):
            raise TypeError(
                f"seat {place} must be a Game, a strategy or a Distribution, not {show(seat)}; "
                "a deck sits as draw_game(deck) or solve(deck), and a rule of thumb as "
                "game.evaluate(policy)"
            )
    if len(seats) > 2 and any(isinstance(seat, Game) for seat in seats):
        raise ValueError(
            f"a Game plays to win, which needs a race of one or two seats, not {len(seats)}; pass "
            "a strategy for each, such as game.solve() or game.evaluate(policy), or a Distribution"
        )
    return list(seats)


def _seat(given: Sequence[Seat], track: Track, clock: Clock) -> list[GameSeat | FixedSeat]:
    """One for each of those given. What sits twice is worked out once."""
    keys = [
        (x._start.encoded(), vars(x._objective)) if isinstance(x, Strategy) else id(x)
        for x in given
    ]
    seats: list[GameSeat | FixedSeat] = []
    for seat, key in zip(given, keys, strict=True):
        if keys.index(key) < len(seats):
            seats.append(seats[keys.index(key)])
        elif isinstance(seat, Game):
            seats.append(GameSeat(seat, track, len(given) - 1, clock))
        else:
            seats.append(FixedSeat(seat, not track.finishes_round, clock.budget))
    return seats


def _read_points(found: object, what: str, least: int) -> int:
    points = whole_number(found, what, least=least)
    if points > MAX_POINTS:
        raise TooLargeError(f"{what} is {show(points)}; the limit is {MAX_POINTS:,}")
    return points
