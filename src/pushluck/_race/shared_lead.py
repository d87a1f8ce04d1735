"""The end of a round among fixed seats, and what follows if the lead is shared.

Then all play another round, and their totals are no longer independent. The ways to share a lead
are listed and followed while there are few enough, and any that remain are sampled.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, combinations, product
from math import prod, sqrt
from operator import add, itemgetter
from random import Random
from typing import Any, TypeAlias

from .._common.amounts import merged
from .._engines.race_tables import Turn
from .track import Clock

Chances: TypeAlias = dict[int, float]  # of each total of one seat
Totals: TypeAlias = tuple[int, ...]

NEGLIGIBLE = 1e-17
DROPPED = 1e-13  # in each round
MOST_LISTED = 3_000_000  # totals; a few times as many may be passed on from round to round
MOST_IN_A_ROUND = 600_000  # since some twenty such rounds would follow
ROUND_COST = 400  # playing a round from one of them takes as long as listing this many
SAMPLES, SAMPLES_IF_ALIKE = 100_000, 10_000  # seats that are all alike win equally anyway


class Ends:
    """Adds up the ways that a race ends."""

    def __init__(self, seats: int) -> None:
        self.wins = [0.0] * seats
        self.lengths: dict[int, float] = defaultdict(float)

    def add(self, number: int, winner: int, chance: float) -> None:
        self.wins[winner] += chance
        self.lengths[number] += chance


class Round:
    """Independent totals at the end of a round."""

    def __init__(self, seats: Sequence[Chances], goal: int) -> None:
        self.seats = seats
        self.wins = [0.0] * len(seats)
        self.shared: dict[int, float] = {}  # the chance of a shared lead on each total
        below = [sum(p for total, p in seat.items() if total < goal) for seat in seats]
        for lead in sorted({total for seat in seats for total in seat if total >= goal}):
            at = [seat.get(lead, 0.0) for seat in seats]
            none, one, several = 1.0, 0.0, 0.0  # of the seats so far hold the lead
            for place, (under, on) in enumerate(zip(below, at, strict=True)):
                self.wins[place] += none * on * prod(below[place + 1 :])
                several, one, none = (
                    several * (under + on) + one * on,
                    one * under + none * on,
                    none * under,
                )
            if several > NEGLIGIBLE:
                self.shared[lead] = several
            below = list(map(add, below, at))

    def ways_to_share(self, lead: int) -> Iterator[list[Chances]]:
        """For each pair that can be the first two on the lead, what every seat can then have."""
        under = [{x: p for x, p in seat.items() if x < lead} for seat in self.seats]
        on = [{lead: seat[lead]} if lead in seat else {} for seat in self.seats]
        either = [a | b for a, b in zip(under, on, strict=True)]
        for first, second in combinations([i for i, seat in enumerate(on) if seat], 2):
            way = under[:second] + either[second:]
            way[first], way[second] = on[first], on[second]
            if all(way):
                yield way


class SharedLeads:
    def __init__(self, turns: Sequence[Turn], goal: int, ends: Ends, clock: Clock) -> None:
        self._goal, self._ends, self._clock = goal, ends, clock
        self._scores = [turn.outcomes(goal) for turn in turns]
        self._has_losses = min(map(min, self._scores)) < 0
        self._floor = 0 if self._has_losses else -(2**62)  # since a gap can be more than the goal
        self._rounds: dict[int, Round] = {}  # in which a lead can first be shared
        self._listed = self._kept = 0

    def end_round(self, number: int, seats: Sequence[Sequence[float]]) -> None:
        """Count those who win now, of the races in which no one had reached the goal before."""
        if any(any(seat[self._goal :]) for seat in seats):
            ended = Round([{x: p for x, p in enumerate(seat) if p} for seat in seats], self._goal)
            for winner, chance in enumerate(ended.wins):
                self._ends.add(number, winner, chance)
            if ended.shared:
                self._rounds[number] = ended
                self._kept += sum(map(len, ended.seats))
                self._clock.expect(100 * self._kept)

    def play_on(self, are_alike: bool) -> float:
        """Count the races with a shared lead. Returns the margin of a sample, at 95%, or 0."""
        size = sum(len(x.shared) * _ways(x.seats) for x in self._rounds.values())
        outcomes = prod(map(len, self._scores))  # of one round from one of them
        is_small = 0 < size <= MOST_LISTED and (
            outcomes < MOST_LISTED / 10 or len(self._scores) < 4
        )
        left = self._follow(are_alike) if is_small else {}
        if not left and not self._rounds:
            return 0.0
        return self._sample(left, SAMPLES_IF_ALIKE if are_alike else SAMPLES)

    def _follow(self, are_alike: bool) -> dict[Totals, float]:
        """Returns what is left if the totals grow too many: each with its round's number first."""
        play_again, number = cache(self._play), min(self._rounds)
        going_on: dict[Totals, float] = {}
        left: dict[Totals, float] = {}
        while going_on or (self._rounds and not left):
            if are_alike:  # it does not matter who has which total
                going_on = merged((tuple(sorted(each)), p) for each, p in going_on.items())
            groups, going_on = _by_lowest(_likely(going_on)), defaultdict(float)
            wins = [0.0] * len(self._scores)
            allowed = 0 if left else min(self._listed + MOST_IN_A_ROUND, 3 * MOST_LISTED)
            for (before, after), lowest in groups.items():
                self._clock.check()
                if self._listed > allowed:
                    left |= {(number - 1, *before, x, *after): p for x, p in lowest.items()}
                    continue
                chance = sum(lowest.values())
                shares = tuple((x, p / chance) for x, p in lowest.items())
                play = play_again if len(shares) == 1 else self._play
                won, onward = play(before, shares, after)
                self._listed += len(onward) // 2
                wins = [x + chance * share for x, share in zip(wins, won, strict=True)]
                for following, share in onward.items():
                    going_on[following] += chance * share
            if number in self._rounds and not left:
                self._list_shared(self._rounds.pop(number), going_on)
            for winner, chance in enumerate(wins):
                self._ends.add(number, winner, chance)
            number += 1
        return left

    def _play(
        self, before: Totals, lowest: Iterable[tuple[int, float]], after: Totals
    ) -> tuple[list[float], dict[Totals, float]]:
        """One more round: each seat's chance to win in it, and the totals that go on."""
        self._listed += ROUND_COST
        starts = [*([(x, 1.0)] for x in before), lowest, *([(x, 1.0)] for x in after)]
        seats: list[Chances] = [defaultdict(float) for _ in starts]
        for seat, start, scores in zip(seats, starts, self._scores, strict=True):
            for (total, share), (score, chance) in product(start, scores.items()):
                seat[max(total + score, self._floor)] += share * chance
        ended, going_on = Round(seats, self._goal), defaultdict[Totals, float](float)
        self._list_shared(ended, going_on)
        if self._has_losses:  # all may fall short of the goal again
            short = [{x: p for x, p in seat.items() if x < self._goal} for seat in seats]
            self._list(short, 0, going_on)
        return ended.wins, going_on

    def _list_shared(self, ended: Round, into: dict[Totals, float]) -> None:
        for lead in ended.shared:
            self._clock.check()
            for way in ended.ways_to_share(lead):
                # Unless totals can fall, only the gaps matter, so each lead moves to the goal.
                self._list(way, 0 if self._has_losses else self._goal - lead, into)

    def _list(self, seats: list[Chances], shift: int, into: dict[Totals, float]) -> None:
        self._listed += prod(map(len, seats))
        totals = product(*([total + shift for total in seat] for seat in seats))
        chances = map(prod, product(*(seat.values() for seat in seats)))
        for each, chance in zip(totals, chances, strict=True):
            into[each] += chance

    def _sample(self, left: dict[Totals, float], games: int) -> float:
        random = Random(0)
        leads = {(n, x): p for n, ended in self._rounds.items() for x, p in ended.shared.items()}
        whole = sum(leads.values()) + sum(left.values())
        picked = Counter(_pick(random, left | leads, games))  # whose keys differ in length
        # Each game is the number of its last round, and then the totals.
        playing = [each for each in picked.elements() if each in left]
        for (number, lead), count in [item for item in picked.items() if item[0] in leads]:
            self._clock.check()
            ways = list(self._rounds[number].ways_to_share(lead))
            parts = {id(seat): seat for way in ways for seat in way}  # which the ways share
            sums = {key: sum(seat.values()) for key, seat in parts.items()}
            weights = [prod([sums[id(seat)] for seat in way]) for way in ways]
            for i, share in Counter(_pick(random, dict(enumerate(weights)), count)).items():
                totals = (_pick(random, seat, share) for seat in ways[i])
                playing += zip([number] * share, *totals, strict=True)
        while playing:
            self._clock.check()
            numbers, *seats = zip(*playing, strict=True)
            gains = (_pick(random, scores, len(playing)) for scores in self._scores)
            after = [
                [max(x, self._floor) for x in map(add, *pair)]
                for pair in zip(seats, gains, strict=True)
            ]
            playing = []
            for number, each in zip(numbers, zip(*after, strict=True), strict=True):
                if (lead := max(each)) >= self._goal and each.count(lead) == 1:
                    self._ends.add(number + 1, each.index(lead), whole / games)
                else:
                    playing.append((number + 1, *each))
        return whole / sqrt(games)


def _likely(chances: dict[Totals, float]) -> list[tuple[Totals, float]]:
    """The likeliest first, and without the least likely, which together are negligible."""
    ordered = sorted(chances.items(), key=itemgetter(1))
    return ordered[bisect_right(list(accumulate(p for _, p in ordered)), DROPPED) :][::-1]


def _by_lowest(chances: Iterable[tuple[Totals, float]]) -> dict[tuple[Totals, Totals], Chances]:
    """The chances of the lowest total, for each pair of those seated before it and after it.

    Such a group is still independent totals, so it can play a round as one.
    """
    groups: dict[tuple[Totals, Totals], Chances] = defaultdict(dict)
    for totals, chance in chances:
        place = totals.index(min(totals))
        groups[totals[:place], totals[place + 1 :]][totals[place]] = chance
    return groups


def _ways(seats: Iterable[Chances]) -> int:
    """About how many totals the seats can have around one shared lead."""
    sizes = sorted(map(len, seats))
    return len(sizes) * (len(sizes) - 1) // 2 * prod(sizes[2:])


def _pick(random: Random, chances: dict[Any, float], count: int) -> list[Any]:
    return random.choices(list(chances), cum_weights=list(accumulate(chances.values())), k=count)
