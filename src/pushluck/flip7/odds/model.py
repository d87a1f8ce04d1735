"""The model of a match: how each player's round may end, and the race from there to the goal."""

from bisect import bisect
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from ..._common.actions import FORCED_DRAWS, FREEZE
from .._state import State, receivers
from .certain import standing
from .scale import attacks, scale_of

if TYPE_CHECKING:
    from ..._engines.python.match import Prospects, Rival

# These were tuned on simulated matches. Distances are in units, which are points in Flip 7.
DRAWS_EACH = 3  # that a player who is in has still to make
LAST_ROUND = 60  # from this near the goal, it matters who stays first
SLOW_GAIN = 20  # by the time that you gain this much, the rivals have played their hands out
IMPATIENCE = 0.5  # the chance that a rival who is content stays, though you may yet pass them


class Model:
    """The chances in a round that someone is still in, with a card left to draw."""

    def __init__(self, state: State) -> None:
        self.state, seats = state, state.seats
        self.playing = receivers(seats, FREEZE)
        self._scale = scale = scale_of(state.deck, state.goal)
        self._totals = [standing(seat) for seat in seats]
        self._needs = [scale.need(total) for total in self._totals]
        self._runners = scale.runners(self._needs, [scale.need(seat.total) for seat in seats])
        self._pile = scale.counts(state.next_pile)
        self._later = self._cards_within(DRAWS_EACH * len(self.playing) + 2)
        self._stopped, self._pushed = attacks(self._later)
        self._owed = [int(not seat.hand) for seat in seats]
        for owed in state.pending:
            self._owed[owed.seat] = max(self._owed[owed.seat], owed.draws)
        self._hands = {seat: self._prospects(seat) for seat in self.playing}
        # These fill as they are needed; a player who is out has only one outcome.
        self._outcomes = {
            seat: scale.staying for seat in range(len(seats)) if seat not in self._hands
        }
        self._reaches = self._outcomes.copy()
        self._rivals: dict[int, Rival] = {}
        self._steady: dict[int, Rival] = {}

    def chance(self, seat: int) -> float:
        stay, draw = self.values(seat)
        return draw if self._owed[seat] else max(stay, draw)

    def values(self, seat: int) -> tuple[float, float]:
        """The chances to win by staying and by drawing."""
        others = [other for other in range(len(self._needs)) if other != seat]
        utility = self._runners[seat].utility([self._rival(other) for other in others])
        if seat not in self.playing:
            stay = draw = utility[1]
        elif len(self.playing) == 1 or min(self._needs) >= LAST_ROUND:
            stay, draw = utility[1], self._draw_value(seat, utility)
        else:
            stay, draw = self._last_round_values(seat, others, utility)
        return min(max(stay, 0.0), 1.0), min(max(draw, 0.0), 1.0)

    def draws_for_average(self, seat: int) -> bool:
        points = self._points(seat)
        return self._draw_value(seat, points) > points[1]

    def _cards_within(self, draws: int) -> list[float]:
        """One pile to stand for that many draws, of which some may come after a reshuffle."""
        size, discards = sum(self.state.pile.values()), sum(self.state.discards.values())
        if not 0 < size < draws or not discards:
            return self._pile
        before, after = size / draws, 1 - size / draws
        # Of such a size that taking a card out changes the next as much as it does on average.
        cards = 1 / (before**2 / size + after**2 / discards)
        pairs = zip(self._pile, self._scale.counts(self.state.discards), strict=True)
        return [cards * (before * now / size + after * then / discards) for now, then in pairs]

    def _prospects(self, seat: int) -> "Prospects":
        is_due, owed, later = seat == self.state.due, self._owed[seat], self._later
        first = self._pile if is_due or sum(self._pile) >= len(self.playing) else later
        if is_due and owed > 1:  # no one else draws in between
            later = self._cards_within(owed + 1)
        return self._scale.prospects(self.state.seats[seat].hand, first, later)

    def _forced(self, draws: int) -> float:
        """After the first draw, the engine counts only the cards that can change a hand."""
        useful = 1 - sum(self._later[-2:]) / sum(self._later)
        return draws and 1 + (draws - 1) * useful

    def _points(self, seat: int) -> list[float]:
        return self._scale.points(self._totals[seat] - self.state.seats[seat].total)

    def _rival(self, seat: int) -> "Rival":
        """Near the goal a rival plays to win, against others who play for points."""
        if seat not in self._rivals:
            if seat not in self.playing or min(self._needs) >= LAST_ROUND:
                return self._steady_rival(seat)
            others = [other for other in range(len(self._needs)) if other != seat]
            utility = self._runners[seat].utility([self._steady_rival(o) for o in others])
            outcomes = self._hands[seat].outcomes(utility, *self._luck(seat))
            self._outcomes[seat] = outcomes
            self._rivals[seat] = self._runners[seat].rival(outcomes, self._peaks(seat))
        return self._rivals[seat]

    def _steady_rival(self, seat: int) -> "Rival":
        """One who plays for points, but chases any total that would otherwise win the match."""
        if seat not in self._steady:
            outcomes = self._scale.staying
            if seat in self.playing:
                utility = self._points(seat)
                out = [need for other, need in enumerate(self._needs) if other not in self.playing]
                if out and min(out) <= 0:
                    losing = min(max(self._needs[seat] - min(out) + 1, 0), len(utility) - 1)
                    utility[1 : 1 + losing] = [0.0] * losing
                outcomes = self._hands[seat].outcomes(utility, *self._luck(seat))
            self._steady[seat] = self._runners[seat].rival(outcomes, self._peaks(seat))
        return self._steady[seat]

    def _peaks(self, seat: int) -> list[float]:
        if seat not in self._reaches:
            self._reaches[seat] = self._hands[seat].peaks(*self._luck(seat))
        return self._reaches[seat]

    def _luck(self, seat: int) -> tuple[float, float, float]:
        return self._forced(self._owed[seat]), self._stopped, self._pushed

    def _draw_value(self, seat: int, utility: list[float]) -> float:
        hand, forced = self._hands[seat], self._forced(max(self._owed[seat], 1))
        if len(self.playing) > 1:
            return hand.draw_value(utility, forced, self._stopped, self._pushed)
        draw = hand.draw_value(utility, forced, self._stopped, 0)
        if self._owed[seat] > 1:
            return draw
        # The engine passes an attack on to another player, but the last one in must keep it.
        freeze, flip_three = (copies / sum(self._pile) for copies in self._pile[-2:])
        three = hand.draw_value(utility, self._forced(FORCED_DRAWS), self._stopped, 0)
        passed_on = max(utility[1], draw)
        return draw + freeze * (utility[1] - passed_on) + flip_three * (three - passed_on)

    def _last_round_values(
        self, seat: int, others: list[int], chased: list[float]
    ) -> tuple[float, float]:
        """To stay in longer is worth something: rivals who are out cannot chase, and are known."""
        due = self.state.due
        threat = min(set(self.playing) - {seat}, key=lambda other: (self._needs[other], other))
        is_forced = due != seat and self._owed[due] > 1
        if is_forced:
            threat = due
        unchased = self._runners[seat].utility([self._ending(o, self._outcomes[o]) for o in others])
        waits = 1 - IMPATIENCE * self._outcomes[threat][1]
        # The chance that the rivals are still in at each of your outcomes; a bust comes midway.
        still_in = [waits / 2, 1, *[waits * (1 - gain / SLOW_GAIN) for gain in range(1, SLOW_GAIN)]]
        utility = unchased.copy()
        for outcome, chance in enumerate(still_in):
            utility[outcome] += chance * (chased[outcome] - unchased[outcome])
        may_stay = due != seat and not self._owed[seat]
        # Unless a flip-three hurries the threat, either of you may be the first to finish.
        news = self._worth_of_knowing(seat, others, threat, may_stay) * (1 if is_forced else 0.5)
        return utility[1] + news * may_stay, self._draw_value(seat, utility) + news

    def _worth_of_knowing(self, seat: int, others: list[int], threat: int, may_stay: bool) -> float:
        """What is gained by learning whether the threat's round ends in a bust, low or high."""
        outcomes = self._outcomes[threat]
        middle = bisect(list(accumulate(outcomes)), (1 + outcomes[0]) / 2, hi=len(outcomes) - 1)
        rest = [self._rival(other) for other in others if other != threat]
        known = []
        for start, end in pairwise((0, 1, middle + 1, len(outcomes))):
            part = [0.0] * start + outcomes[start:end] + [0.0] * (len(outcomes) - end)
            known.append(self._runners[seat].utility([*rest, self._ending(threat, part)]))

        def best(utility: list[float]) -> float:
            return max(self._draw_value(seat, utility), utility[1] * may_stay)

        return sum(map(best, known)) - best(list(map(sum, zip(*known, strict=True))))

    def _ending(self, seat: int, outcomes: list[float]) -> "Rival":
        """A rival who does not chase."""
        return self._runners[seat].rival(outcomes, outcomes)
