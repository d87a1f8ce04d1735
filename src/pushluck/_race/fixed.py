"""Seats that play a fixed way. Their totals are independent, so each is followed on its own."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import log, prod

from .._common.distribution import Distribution
from .._engines import backend
from .._engines.race_tables import Turn
from .shared_lead import Ends, SharedLeads
from .track import Clock, Track

NEGLIGIBLE = 1e-15  # the chance that a race goes on, at which it is no longer followed
ROUND_BYTES, ROUND_SECONDS = 300, 5e-6


@dataclass(frozen=True)
class Outcome:
    win_chances: tuple[float, ...]
    lengths: Distribution
    margin: float = 0.0


@dataclass
class Totals:
    """The chance of each total, for seats with the same turn and start."""

    turn: Turn
    chances: "array[float]"
    has_played: bool  # in the first round


def race_fixed(
    turns: Sequence[Turn], totals: Sequence[int], seat: int, track: Track, clock: Clock
) -> Outcome:
    """From these totals, with that seat about to play."""
    _check_size(turns, totals, track, clock)
    if track.finishes_round:
        _check_not_level(turns, totals, seat, track.goal)
    distinct: list[Totals] = []
    kinds = []
    for place, (turn, total) in enumerate(zip(turns, totals, strict=True)):
        kind = Totals(turn, array("d", [0]) * total + array("d", [1]), place < seat)
        if kind not in distinct:
            distinct.append(kind)
        kinds.append(distinct.index(kind))
    ends = Ends(len(turns))
    leads = SharedLeads(turns, track.goal, ends, clock)
    advance, goal = backend.engine("race").advance, track.goal
    short, going_on, number = [1.0] * len(turns), 1.0, 0  # the chances of being short of the goal
    while going_on > NEGLIGIBLE:
        number += 1
        clock.expect(ROUND_BYTES * number)
        clock.check()
        after = [
            x.chances if x.has_played and number == 1 else advance(x.turn, x.chances, goal)
            for x in distinct
        ]
        for kind, chances in zip(distinct, after, strict=True):
            kind.chances = chances[:goal]
        still_short = [sum(kind.chances) for kind in distinct]
        if track.finishes_round:
            leads.end_round(number, [after[x] for x in kinds])
        for place, x in enumerate(kinds):
            if not track.finishes_round:
                short[place] = sum(after[x][goal:])
                ends.add(number, place, prod(short))
            short[place] = still_short[x]
        going_on = prod(short)
        clock.done = log(max(going_on, NEGLIGIBLE)) / log(NEGLIGIBLE) / 2
    margin = leads.play_on(are_alike=len(distinct) == 1)
    wins = ends.wins
    if track.finishes_round:  # where the order of play is no advantage
        alike = defaultdict(list)
        for x, chance in zip(kinds, wins, strict=True):
            alike[x].append(chance)
        wins = [sum(alike[x]) / len(alike[x]) for x in kinds]
    whole = sum(wins)  # which misses 1 by what was left out as negligible
    lengths = {number: chance / whole for number, chance in ends.lengths.items()}
    return Outcome(tuple(x / whole for x in wins), Distribution(lengths, "rounds"), margin)


def _check_not_level(turns: Sequence[Turn], totals: Sequence[int], seat: int, goal: int) -> None:
    """Two that always score the same share the lead for ever, unless another gains on them."""
    scores = [turn.outcomes(goal) for turn in turns]
    paces = [sum(score * chance for score, chance in each.items()) for each in scores]
    starts = [total + paces[place] * (place >= seat) for place, total in enumerate(totals)]
    level = [
        place
        for place, each in enumerate(scores)
        if len(each) == 1
        and paces[place] > max(max(paces) - 1e-9, 0)
        and starts[place] == max(starts)
    ]
    if len(level) > 1:
        raise ValueError(
            f"this race may never end: seats {level[0]} and {level[1]} always score the same, so "
            "they can share the lead for ever"
        )


def _check_size(turns: Sequence[Turn], totals: Sequence[int], track: Track, clock: Clock) -> None:
    """No seat gets there sooner than if it never lost points, and all may fail to score."""
    goal, size, speed, idle = track.goal, 0, 1e-300, 1.0
    for turn, total in zip(turns, totals, strict=True):
        outcomes = turn.outcomes(goal - total)
        size += max(goal, total) + turn.top
        gain = sum(chance * max(score, 0) for score, chance in outcomes.items())
        speed = max(speed, gain / max(goal - total, 1))
        idle *= sum(chance for score, chance in outcomes.items() if score <= 0)
    rounds = max(1 / speed, -log(NEGLIGIBLE) * idle / max(1 - idle, 1e-300))
    if max(totals) >= goal:
        rounds = 1
    clock.expect(40 * size + ROUND_BYTES * rounds, 2e-9 * size * rounds, ROUND_SECONDS * rounds)
