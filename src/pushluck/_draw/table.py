"""Solves games with any rules by backward induction over a table."""

import math
from typing import NamedTuple

from .._common.budget import Budget
from .._common.limits import MAX_SCORE, SCORE_TOO_LARGE, TooLargeError
from .._common.types import Card, Number, Progress
from .._common.utility import CheckedUtility
from .._engines import backend
from .._engines.python import table as twin
from .cards import FLIP_THREE, FREEZE, SECOND_CHANCE
from .phases import Actions, Supply, build_phases
from .situation import Situation
from .solver import Endings, Goal


class Kind(NamedTuple):
    copies: int
    is_number: bool
    points: int
    added: int
    factor: int


class TableGame:
    """What can follow a position, as the table engines see it."""

    tie = 1e-12  # floats this close, relatively, are tied, and ties stop

    def __init__(self, start: Situation, exact: bool, report: Progress) -> None:
        game, counts, rules = start.game, start.counts, start.game.rules
        self.exact = exact
        self.cards, self.busts = start.active_cards, start.busts
        self.points, self.added, self.factor = start.points, start.added, start.factor

        # Modifiers come first, the rarest first; the engines rely on that order.
        kinds = {
            card: Kind(counts[card], False, 0, *game.modifiers[card])
            for card in sorted(game.modifiers, key=counts.__getitem__)
            if counts[card]
        }
        modifiers = len(kinds)
        for card, points in game.numbers.items():
            if counts[card] and card not in start.held:
                kinds[card] = Kind(counts[card], True, points, 0, 1)
        self.kinds = list(kinds.values())
        self.kind_of: dict[Card, int] = dict(zip(kinds, range(len(kinds)), strict=True))
        numbers = self.kinds[modifiers:]

        held = len(start.held)
        self.room = len(numbers) + 1  # numbers that can be taken before the hand is full
        if rules.max_cards is not None:
            self.room = min(self.room, rules.max_cards - held)
        most = min(self.room, len(numbers))
        self.bonuses = [rules.bonus.get(held + taken, 0) for taken in range(most + 1)]
        self._bound_scores(self.kinds[:modifiers], sorted([kind.points for kind in numbers]))

        chances = counts.get(SECOND_CHANCE, 0)
        duplicates = self.busts + sum([kind.copies - 1 for kind in numbers])
        supply = Supply(
            chances,
            counts.get(FLIP_THREE, 0) * rules.alone,
            counts.get(FREEZE, 0) * rules.alone,
            min(duplicates, chances + start.has_second_chance),
        )
        self.phases, self.phase_of = build_phases(supply, start.has_second_chance, report)
        self.slots = max([phase.slot for phase in self.phases]) + 1

    def _bound_scores(self, modifiers: list[Kind], points: list[int]) -> None:
        lowest = self.points + sum([value for value in points[: self.room] if value < 0])
        highest = self.points + sum([value for value in points[-self.room :] if value > 0])
        factor = self.factor * math.prod([max(m.factor, 1) ** min(m.copies, 64) for m in modifiers])
        added = self.added + sum([m.added * m.copies for m in modifiers])
        self.lowest = min(lowest, 0) * factor + min(0, *self.bonuses)
        self.highest = max(highest, 0) * factor + added + max(0, *self.bonuses)
        if max(-self.lowest, self.highest, factor) > MAX_SCORE:
            raise TooLargeError(SCORE_TOO_LARGE)
        self.score_count = self.highest - self.lowest + 1

    def tie_floor(self, utility: CheckedUtility | None) -> float:
        """An absolute tolerance for ties, needed only where gains and losses can cancel."""
        worths = (self.lowest, self.highest) if utility is None else utility.known.values()
        return 1e-14 * float(max(0, min(-min(worths), max(worths))))


class TableSolver:
    """With `keep`, it answers for later positions and for the endings; without, for `start`."""

    def __init__(self, start: Situation, goal: Goal, budget: Budget, *, keep: bool) -> None:
        self._start = start
        self._goal = goal
        self._game = TableGame(start, goal.exact, budget.report)
        make_table = twin.Table if goal.exact else backend.draw.Table
        self._table = make_table(self._game, goal.utility, goal.stay_at, keep, budget)

    def covers(self, position: Situation) -> bool:
        """Whether the cards seen are ones that the player could have drawn and lost."""
        unnoticed = {SECOND_CHANCE, FLIP_THREE, *position.game.inert, *position.held}
        return unnoticed.issuperset(position.seen) and self._phase(position) is not None

    def draws(self, position: Situation) -> bool:
        goal = self._goal
        if goal.stay_at is not None:
            return position.score < goal.stay_at
        stop = goal.worth(position.score)
        if not goal.exact:
            stop += abs(float(stop)) * TableGame.tie + self._table.tie_floor
        return self._look_up(position) > stop

    def draw_value(self, position: Situation, budget: Budget) -> Number:
        return self._look_up(position)

    def endings(self, budget: Budget) -> Endings:
        return Endings(*self._table.endings(budget))

    def _look_up(self, position: Situation) -> Number:
        kind_of = self._game.kind_of
        taken = [kind_of[card] for card in position.scoring[len(self._start.scoring) :]]
        return self._table.draw_value(taken, self._phase(position) or 0)

    def _phase(self, position: Situation) -> int | None:
        before, now = self._start.counts, position.counts
        seen_since = position.seen[len(self._start.seen) :]
        return self._game.phase_of.get(
            Actions(
                before.get(SECOND_CHANCE, 0) - now.get(SECOND_CHANCE, 0),
                position.has_second_chance,
                sum([card in position.held for card in seen_since]),
                (before.get(FLIP_THREE, 0) - now.get(FLIP_THREE, 0)) * position.game.rules.alone,
            )
        )
