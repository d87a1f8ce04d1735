"""Backward induction for every rule; the twin of `compiled/table.pxi`."""

import math
from array import array
from collections.abc import Callable, Iterator, MutableSequence
from fractions import Fraction
from operator import mul
from typing import Any

from ..._common.actions import Effects
from ..._common.budget import Budget
from ..._common.ties import beats
from ..._common.types import Number
from ..._common.utility import CheckedUtility
from ..position import EncodedPosition
from . import frees_on_failure
from .lattice import Hands
from .phases import BUST, END, Actions, Phase
from .table_plan import TablePlan

Plane = MutableSequence[Any]  # a number for each hand


class Table:
    """The solved game. With `keep` it has every choice; without, only the first.

    `after_pile` gives the worth of running out of cards, from the fields of the `Effects` then.
    """

    exact = False

    @frees_on_failure
    def __init__(
        self,
        turn: EncodedPosition,
        utility: CheckedUtility | None,
        stay_at: int | None,
        keep: bool,
        after_pile: Callable[[bool, int, bool], Number] | None,
        budget: Budget,
    ) -> None:
        self._plan = plan = TablePlan(turn, budget)
        self._stay_at = stay_at
        plan.check_size(self.exact, keep, keep or utility is not None, budget)
        self._hands = Hands(plan, budget)
        self._payoffs: list[Any] = self._hands.scores
        self._bust: Any = 0
        self._offset: Any = 0
        if utility is not None:
            scores = sorted({0, *self._hands.scores})
            worths, self._offset = utility.measure(scores, budget.report)
            worth_of = dict(zip(scores, worths, strict=True))
            self._bust, self._payoffs = worth_of[0], [worth_of[s] for s in self._hands.scores]
        self._exits: dict[int, Any] = {
            index: after_pile(*phase.effects) - self._offset
            for index, phase in enumerate(plan.phases)
            if after_pile and phase.drawn == sum(plan.supply) and not self._hands.full
        }
        self._prepare_arithmetic()
        self._draw_values = self._solve(self._payoffs, self._bust, keep, budget)
        if not self.exact and stay_at is None:
            self._settle_ties(keep, budget)

    def _solve(self, payoffs: Plane, bust: Any, keep: bool, budget: Budget) -> dict[int, Plane]:
        """A hand is worth the better of stopping and the mean over the next card."""
        plan, scale, kept = self._plan, self._scale, {}
        slots = [self._plane() for _ in range(plan.slots)]
        for index in reversed(range(len(plan.phases))):
            phase = plan.phases[index]
            values, draw_values = slots[phase.slot], self._plane()
            is_free = self._stay_at is None and not phase.effects.forced
            # A new number or modifier joins the hand; any other card is drawn besides it.
            after_card = self._values_in(phase.after_card, slots, payoffs, phase.drawn)
            after_duplicate = self._values_in(
                phase.after_duplicate, slots, payoffs, phase.drawn + 1
            )
            actions = [
                (n, self._values_in(to, slots, payoffs, phase.drawn + 1)) for n, to in phase.actions
            ]
            for hand in self._each_hand(budget, 1 - (index + 1) / len(plan.phases), reverse=True):
                drawn, busts, copies, children = self._hands.details[hand]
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
                draw_values[hand] = draw = draw * self._share[drawn]
                # A near tie keeps the higher value, or a long game would lose some at each draw.
                if draw > stop if is_free else self._draws(phase, hand, draw, stop):
                    values[hand] = draw
            if index == 0 or (keep and not phase.effects.forced):
                kept[index] = draw_values
        return kept

    def _settle_ties(self, keep: bool, budget: Budget) -> None:
        """Where gains and losses cancel, rounding can make a tie look like a reason to draw.

        No more can cancel than the same game would be worth without its losses.
        """
        payoffs, bust = self._payoffs, self._bust
        stakes = min(-min(bust, min(payoffs)), max(bust, max(payoffs)))
        doubts = [
            (index, hand)
            for index, draws in (self._draw_values.items() if stakes > 0 else ())
            for hand in self._each_hand(budget, 1.0)
            if beats(draws[hand], payoffs[hand]) and not beats(draws[hand], payoffs[hand], stakes)
        ]
        if doubts:
            gains = self._solve([max(payoff, 0) for payoff in payoffs], max(bust, 0), keep, budget)
            for index, hand in doubts:
                if not beats(self._draw_values[index][hand], payoffs[hand], gains[index][hand]):
                    self._draw_values[index][hand] = payoffs[hand]

    def _draws(self, phase: Phase, hand: int, draw: Any, stop: Any) -> bool:
        if phase.effects.forced:
            return True
        if self._stay_at is not None:
            return self._hands.scores[hand] < self._stay_at
        return beats(draw, stop)

    def first_choice(self) -> tuple[bool, Number]:
        """Whether to draw at the start, and the worth of drawing an active card."""
        return self.choice(0, 0)

    def choice(self, cell: int, phase: int) -> tuple[bool, Number]:
        """The same for a hand from `cell_after`, in a phase from `phase_of`."""
        scale = self._scale[self._hands.details[cell][0] + self._plan.phases[phase].drawn]
        draw = self._draw_values[phase][cell]
        draws = self._draws(self._plan.phases[phase], cell, draw, self._payoffs[cell] * scale)
        return draws, self._ratio(draw, scale * self._unit) + self._offset

    def cell_after(self, cell: int, card: int) -> int:
        """Where a hand leads with one more of a card, counted as in the turn. The start is 0."""
        return self._hands.after(cell, self._plan.kind_of[card])

    def phase_of(
        self, second_chances: int, forgiven: int, flip_threes: int, effects: Effects
    ) -> int | None:
        """The phase after drawing these, or None if the table has no choice there."""
        phase = self._plan.phase_of.get(Actions(second_chances, forgiven, flip_threes, 0, effects))
        return phase if phase in self._draw_values else None

    def quick_advice(
        self, places: dict[Any, int], hand: object, seen: object
    ) -> tuple[bool, float, float | None, float] | None:
        """The compiled table's short cut past the checks; here there is none."""
        return None

    @frees_on_failure
    def endings(self, budget: Budget) -> tuple[dict[int, Number], Number, Number]:
        """The chance of each final score without a bust, of a bust, and of a full hand."""
        plan, scale = self._plan, self._scale
        slots = [self._plane() for _ in range(plan.slots)]
        slots[plan.phases[0].slot][0] = 1
        ends, bust = self._plane(), 0
        for index, phase in enumerate(plan.phases):
            chances, draw_values = slots[phase.slot], self._draw_values.get(index, ends)
            for hand in self._each_hand(budget, index / len(plan.phases)):
                chance, chances[hand] = chances[hand], 0
                if not chance:
                    continue
                drawn, busts, copies, children = self._hands.details[hand]
                drawn += phase.drawn
                stop = self._payoffs[hand] * scale[drawn]
                if (
                    drawn >= plan.cards
                    or busts < 0
                    or not self._draws(phase, hand, draw_values[hand], stop)
                ):
                    ends[hand] += chance * scale[drawn]
                    continue
                chance *= self._share[drawn]
                moves = [
                    (n, phase.after_card, child) for n, child in zip(copies, children, strict=True)
                ]
                moves.append((busts - phase.forgiven, phase.after_duplicate, hand))
                moves += [(count, target, hand) for count, target in phase.actions]
                for count, target, child in moves:
                    if target == BUST:
                        bust += chance * count * scale[drawn + 1]
                    elif target == END:
                        ends[child] += chance * count * scale[drawn + 1]
                    else:
                        slots[plan.phases[target].slot][child] += chance * count
        stops: dict[int, Any] = {}
        for hand in self._each_hand(budget, 1.0):
            if ends[hand]:
                score = self._hands.scores[hand]
                stops[score] = stops.get(score, 0) + ends[hand]
        full = sum(ends[hand] for hand in self._hands.full)
        return (
            {score: self._ratio(ways, scale[0]) for score, ways in stops.items()},
            self._ratio(bust, scale[0]),
            self._ratio(full, scale[0]),
        )

    def _prepare_arithmetic(self) -> None:
        """Floats divide by the cards left at each draw. Exact values stay integers instead,
        each scaled by the number of orders in which the draws after it can come."""
        plan = self._plan
        depth = self._hands.details[-1][0] + max(phase.drawn for phase in plan.phases) + 2
        left = [max(plan.cards - drawn, 1) for drawn in range(depth)]
        self._scale, self._unit = [1] * (depth + 1), 1
        self._share: list[Any] = [1 if self.exact else 1 / cards for cards in left]
        if self.exact:
            for drawn in reversed(range(depth)):
                self._scale[drawn] = self._scale[drawn + 1] * left[drawn]
            worths = self._bust, *self._payoffs, *self._exits.values()
            self._unit = math.lcm(*{worth.denominator for worth in worths})
            self._payoffs = [w.numerator * (self._unit // w.denominator) for w in self._payoffs]
            self._bust = int(self._bust * self._unit)
            self._exits = {index: int(worth * self._unit) for index, worth in self._exits.items()}

    def _values_in(self, target: int, slots: list[Plane], payoffs: Plane, drawn: int) -> Plane:
        """The values in a phase, or of games that end with `drawn` cards out besides the hand."""
        if target >= 0:
            return slots[self._plan.phases[target].slot]
        if target == BUST or not self.exact:
            return payoffs
        pairs = zip(payoffs, self._hands.details, strict=True)
        return [payoff * self._scale[drawn + details[0]] for payoff, details in pairs]

    def _plane(self) -> Plane:
        zero: Any = [0] if self.exact else array("d", [0])
        return zero * len(self._hands.scores)  # type: ignore[no-any-return]

    def _ratio(self, numerator: Any, denominator: int) -> Number:
        return Fraction(numerator, denominator) if self.exact else float(numerator)

    def _each_hand(self, budget: Budget, done: float, *, reverse: bool = False) -> Iterator[int]:
        """The hands in order, reporting progress through one phase from `done` on."""
        hands = range(len(self._hands.scores))[:: -1 if reverse else 1]
        for start in range(0, len(hands), 1024):
            budget.report(done + start / len(hands) / len(self._plan.phases))
            yield from hands[start : start + 1024]


class ExactTable(Table):
    """The same in fractions."""

    exact = True
