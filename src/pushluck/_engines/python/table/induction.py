"""Backward induction: a hand is worth the better of stopping and the mean over the next card."""

import math
from array import array
from collections.abc import Callable, Iterator, MutableSequence
from fractions import Fraction
from operator import mul
from typing import Any

from ...._common.actions import Effects
from ...._common.budget import Budget
from ...._common.ties import beats, is_tie
from ...._common.types import Number
from ...objective import FOR_TARGET, STAY_AT, Objective
from ...position import EncodedPosition
from .. import frees_on_failure
from .lattice import Hands
from .phases import BUST, Actions
from .plan import TablePlan

Plane = MutableSequence[Any]  # a number for each hand
AfterPile = Callable[[bool, int, bool], Number]


class Table:
    """The solved game. With `keep` it has every choice; without, only the first."""

    @frees_on_failure
    def __init__(
        self,
        position: EncodedPosition,
        objective: Objective,
        keep: bool,
        after_pile: AfterPile | None,
        budget: Budget,
    ) -> None:
        self.plan = plan = TablePlan(position, budget)
        plan.check_size(objective, keep, budget)
        self.hands = Hands(plan, budget)
        self.exact, self._objective, self._keep = objective.exact, objective, keep
        self._set_payoffs(budget)
        self._exits: dict[int, Any] = {
            index: after_pile(*phase.effects) - self._offset
            for index, phase in enumerate(plan.phases)
            if after_pile and phase.drawn == sum(plan.supply) and not self.hands.full
        }
        self._prepare_arithmetic()
        if objective.rule == STAY_AT:
            self._draw_values = self.solve(self._payoffs, 0, objective.threshold, budget)
        else:
            self._draw_values = self._solve_best(self._payoffs, self._bust, budget)
        if objective.rule == FOR_TARGET and (keep or is_tie(*self._draw_and_stop(0, 0))):
            self._for_average = self._solve_best(self.hands.scores, 0, budget)

    def _set_payoffs(self, budget: Budget) -> None:
        objective, scores = self._objective, self.hands.scores
        self._payoffs: list[Any] = scores
        self._bust: Any = 0
        self._offset: Any = 0
        if objective.is_a_chance:
            self._payoffs = [int(score >= objective.threshold) for score in scores]
            self._bust = int(objective.threshold <= 0)
        elif objective.utility is not None:
            possible = sorted({0, *scores})
            worths, self._offset = objective.utility.measure(possible, budget.report)
            worth_of = dict(zip(possible, worths, strict=True))
            self._bust, self._payoffs = worth_of[0], [worth_of[score] for score in scores]

    def solve(
        self, payoffs: Plane, bust: Any, stay_at: float | None, budget: Budget
    ) -> dict[int, Plane]:
        """The worth of drawing in each phase that is kept, under best play or a stay-at rule."""
        plan, scale, scores, kept = self.plan, self.scale, self.hands.scores, {}
        slots = [self.plane() for _ in range(plan.slots)]
        for index in reversed(range(len(plan.phases))):
            phase = plan.phases[index]
            values, draw_values = slots[phase.slot], self.plane()
            is_forced = phase.effects.forced > 0
            # A new number or modifier joins the hand; any other card is drawn besides it.
            after_card = self._values_in(phase.after_card, slots, payoffs, phase.drawn)
            after_duplicate = self._values_in(
                phase.after_duplicate, slots, payoffs, phase.drawn + 1
            )
            actions = [
                (n, self._values_in(to, slots, payoffs, phase.drawn + 1)) for n, to in phase.actions
            ]
            for hand in self.each_hand(budget, 1 - (index + 1) / len(plan.phases), reverse=True):
                drawn, busts, copies, children = self.hands.details[hand]
                drawn += phase.drawn
                busts -= phase.forgiven
                values[hand] = stop = payoffs[hand] * scale[drawn]
                if drawn >= plan.cards or busts < 0:  # also a full hand
                    if drawn == plan.cards and index in self._exits:
                        values[hand] = self._exits[index] * scale[drawn]
                    continue
                draw = sum(map(mul, copies, map(after_card.__getitem__, children)))
                if phase.after_duplicate == BUST:
                    draw += busts * bust * scale[drawn + 1]
                else:
                    draw += busts * after_duplicate[hand]
                for count, plane in actions:
                    draw += count * plane[hand]
                draw_values[hand] = draw = draw * self.share[drawn]
                # A near tie keeps the higher value, or a long game would lose some at each draw.
                if is_forced or (draw > stop if stay_at is None else scores[hand] < stay_at):
                    values[hand] = draw
            if index == 0 or (self._keep and not is_forced):
                kept[index] = draw_values
        return kept

    def _solve_best(self, payoffs: Plane, bust: Any, budget: Budget) -> dict[int, Plane]:
        """Where gains and losses cancel, rounding can make a tie look like a reason to draw.

        No more can cancel than the same game would be worth without its losses.
        """
        kept = self.solve(payoffs, bust, None, budget)
        stakes = 0 if self.exact else min(-min(bust, min(payoffs)), max(bust, max(payoffs)))
        doubts = [
            (index, hand)
            for index, draws in (kept.items() if stakes > 0 else ())
            for hand in self.each_hand(budget, 1.0)
            if beats(draws[hand], payoffs[hand]) and not beats(draws[hand], payoffs[hand], stakes)
        ]
        if doubts:
            gains = self.solve([max(payoff, 0) for payoff in payoffs], max(bust, 0), None, budget)
            for index, hand in doubts:
                if not beats(kept[index][hand], payoffs[hand], gains[index][hand]):
                    kept[index][hand] = payoffs[hand]
        return kept

    def draws_at(self, phase: int, cell: int) -> bool:
        """For a phase from `phase_of` and a hand from `cell_after`. The start is (0, 0)."""
        rule, score = self._objective.rule, self.hands.scores[cell]
        if self.plan.phases[phase].effects.forced:
            return True
        if rule == STAY_AT:
            return score < self._objective.threshold
        draw, stop = self._draw_and_stop(phase, cell)
        if rule == FOR_TARGET and is_tie(draw, stop):
            draw, stop = self._for_average[phase][cell], score * self._scale_at(phase, cell)
        return beats(draw, stop)

    def choice(self, phase: int, cell: int) -> tuple[bool, Number]:
        """Whether to draw there, and the worth of drawing an active card."""
        value = self.ratio(self._draw_values[phase][cell], self._scale_at(phase, cell) * self._unit)
        return self.draws_at(phase, cell), value + self._offset

    def _draw_and_stop(self, phase: int, cell: int) -> tuple[Any, Any]:
        stop = self._payoffs[cell] * self._scale_at(phase, cell)
        return self._draw_values[phase][cell], stop if self.exact else float(stop)

    def _scale_at(self, phase: int, cell: int) -> int:
        return self.scale[self.hands.details[cell][0] + self.plan.phases[phase].drawn]

    def cell_after(self, cell: int, card: int) -> int:
        """Where a hand leads with one more of a card, given by its place in the position."""
        return self.hands.after(cell, self.plan.kind_of[card])

    def phase_of(
        self, second_chances: int, forgiven: int, flip_threes: int, effects: Effects
    ) -> int | None:
        """The phase after drawing these, or None if the table has no choice there."""
        phase = self.plan.phase_of.get(Actions(second_chances, forgiven, flip_threes, 0, effects))
        return phase if phase in self._draw_values else None

    def _prepare_arithmetic(self) -> None:
        """Floats divide by the cards left at each draw. Exact values stay integers instead,
        each scaled by the number of orders in which the draws after it can come."""
        plan = self.plan
        depth = self.hands.details[-1][0] + max(phase.drawn for phase in plan.phases) + 2
        left = [max(plan.cards - drawn, 1) for drawn in range(depth)]
        self.scale, self._unit = [1] * (depth + 1), 1
        self.share: list[Any] = [1 if self.exact else 1 / cards for cards in left]
        if self.exact:
            for drawn in reversed(range(depth)):
                self.scale[drawn] = self.scale[drawn + 1] * left[drawn]
            worths = self._bust, *self._payoffs, *self._exits.values()
            self._unit = math.lcm(*{worth.denominator for worth in worths})
            self._payoffs = [w.numerator * (self._unit // w.denominator) for w in self._payoffs]
            self._bust = int(self._bust * self._unit)
            self._exits = {index: int(worth * self._unit) for index, worth in self._exits.items()}

    def _values_in(self, target: int, slots: list[Plane], payoffs: Plane, drawn: int) -> Plane:
        """The values in a phase, or of games that end with `drawn` cards out besides the hand."""
        if target >= 0:
            return slots[self.plan.phases[target].slot]
        if target == BUST or not self.exact:
            return payoffs
        pairs = zip(payoffs, self.hands.details, strict=True)
        return [payoff * self.scale[drawn + details[0]] for payoff, details in pairs]

    def plane(self) -> Plane:
        zero: Any = [0] if self.exact else array("d", [0])
        return zero * len(self.hands.scores)  # type: ignore[no-any-return]

    def ratio(self, numerator: Any, denominator: int) -> Number:
        return Fraction(numerator, denominator) if self.exact else float(numerator)

    def each_hand(self, budget: Budget, done: float, *, reverse: bool = False) -> Iterator[int]:
        """The hands in order, reporting progress through one phase from `done` on."""
        hands = range(len(self.hands.scores))[:: -1 if reverse else 1]
        for start in range(0, len(hands), 1024):
            budget.report(done + start / len(hands) / len(self.plan.phases))
            yield from hands[start : start + 1024]
