"""Backward induction for every rule; the twin of `_compiled/table.pyx`."""

from __future__ import annotations

import math
from operator import mul

from . import PATIENCE, frees_on_failure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, MutableSequence
    from typing import Any

    from ..._common.budget import Budget
    from ..._common.types import Number
    from ..._common.utility import CheckedUtility
    from ..._draw.phases import Phase
    from ..._draw.table import TableGame

    Plane = MutableSequence[Any]  # a number for each hand

END, BUST = -1, -2  # as in _phases, which is too heavy to load with the package
HAND_BYTES, EDGE_BYTES, SCORE_BYTES = 450, 24, 200
STATE_SECONDS, EDGE_SECONDS = 0.8e-6, 0.04e-6


class Hands:
    """Every hand that can follow the start, in order of size, and the cards that lead on."""

    def __init__(self, game: TableGame, budget: Budget) -> None:
        # A hand is known by its copies of each kind, as the digits of one number.
        # The index has them in hex, since sums of powers of two collide in an int's hash.
        self.places = [1]
        for kind in game.kinds:
            self.places.append(self.places[-1] * (2 if kind.is_number else kind.copies + 1))
        self.index = {hex(0): 0}
        self.scores: list[int] = []
        self.details: list[tuple[int, int, list[int], list[int]]] = []
        self.full: list[int] = []
        queue = [(0, 0, 0, game.busts, game.points, game.added, game.factor)]
        for hand, (key, held, drawn, busts, points, added, factor) in enumerate(queue):
            if not hand % 16:
                budget.report(0.0)
            copies, children = [], []
            for kind, place in zip(
                game.kinds if held < game.room else (), self.places, strict=False
            ):
                taken = key // place % (2 if kind.is_number else kind.copies + 1)
                if taken == (1 if kind.is_number else kind.copies):
                    continue
                copies.append(kind.copies - taken)
                children.append(self.index.setdefault(hex(key + place), len(queue)))
                if children[-1] == len(queue):
                    spare = (kind.copies - 1) * kind.is_number
                    grown = points + kind.points, added + kind.added, factor * kind.factor
                    queue.append(
                        (key + place, held + kind.is_number, drawn + 1, busts + spare, *grown)
                    )
            if held == game.room:
                self.full.append(hand)
            self.scores.append(points * factor + added + game.bonuses[held])
            self.details.append((drawn, busts if held < game.room else -1, copies, children))


class Table:
    """The solved game. With `keep` it has every choice; without, only the first."""

    @frees_on_failure
    def __init__(
        self,
        game: TableGame,
        utility: CheckedUtility | None,
        stay_at: int | None,
        keep: bool,
        budget: Budget,
    ) -> None:
        self._game, self._stay_at = game, stay_at
        self._check_size(keep, keep or utility is not None, budget)
        self._hands = Hands(game, budget)
        self._payoffs: list[Any] = self._hands.scores
        self._bust: Any = 0
        if utility is not None:
            self._bust = utility(0)
            self._payoffs = [
                utility(self._hands.scores[hand]) for hand in self._each_hand(budget, 0.0)
            ]
        self.tie_floor = game.tie_floor(utility)
        self._prepare_arithmetic()
        self._draw_values: dict[int, Plane] = {}
        self._solve(keep, budget)

    def _solve(self, keep: bool, budget: Budget) -> None:
        """A hand is worth the better of stopping and the mean over the next card."""
        game, payoffs, bust, scale = self._game, self._payoffs, self._bust, self._scale
        slots = [self._plane() for _ in range(game.slots)]
        for index in reversed(range(len(game.phases))):
            phase = game.phases[index]
            values, draw_values = slots[phase.slot], self._plane()
            # A new number or modifier joins the hand; any other card is drawn besides it.
            after_card = self._values_in(phase.after_card, slots, phase.drawn)
            after_duplicate = self._values_in(phase.after_duplicate, slots, phase.drawn + 1)
            actions = [(n, self._values_in(to, slots, phase.drawn + 1)) for n, to in phase.actions]
            for hand in self._each_hand(budget, 1 - (index + 1) / len(game.phases), reverse=True):
                drawn, busts, copies, children = self._hands.details[hand]
                drawn += phase.drawn
                busts -= phase.forgiven
                values[hand] = stop = payoffs[hand] * scale[drawn]
                if drawn >= game.cards or busts < 0:  # also a full hand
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
                if self._draws(phase, hand, draw, stop, slack=0):
                    values[hand] = draw
            if not phase.is_forced and (keep or index == 0):
                self._draw_values[index] = draw_values

    def _draws(self, phase: Phase, hand: int, draw: Any, stop: Any, slack: float) -> bool:
        if phase.is_forced:
            return True
        if self._stay_at is not None:
            return self._hands.scores[hand] < self._stay_at
        return bool(draw > stop + slack)

    def draw_value(self, taken: list[int], phase: int) -> Number:
        """The worth of drawing once `taken`, a list of kinds, has joined the starting hand."""
        hand = self._hands.index[hex(sum(self._hands.places[kind] for kind in taken))]
        drawn = len(taken) + self._game.phases[phase].drawn
        return self._ratio(self._draw_values[phase][hand], self._scale[drawn] * self._unit)

    @frees_on_failure
    def endings(self, budget: Budget) -> tuple[dict[int, Number], Number, Number]:
        """The chance of each final score without a bust, of a bust, and of a full hand."""
        game, scale = self._game, self._scale
        slots = [self._plane() for _ in range(game.slots)]
        slots[game.phases[0].slot][0] = 1
        ends, bust = self._plane(), 0
        for index, phase in enumerate(game.phases):
            chances, draw_values = slots[phase.slot], self._draw_values.get(index, ends)
            for hand in self._each_hand(budget, index / len(game.phases)):
                chance, chances[hand] = chances[hand], 0
                if not chance:
                    continue
                drawn, busts, copies, children = self._hands.details[hand]
                drawn += phase.drawn
                stop = self._payoffs[hand] * scale[drawn]
                slack = 0 if game.exact else abs(stop) * game.tie + self.tie_floor
                if (
                    drawn >= game.cards
                    or busts < 0
                    or not self._draws(phase, hand, draw_values[hand], stop, slack)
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
                        slots[game.phases[target].slot][child] += chance * count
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
        game = self._game
        depth = self._hands.details[-1][0] + max(phase.drawn for phase in game.phases) + 2
        left = [max(game.cards - drawn, 1) for drawn in range(depth)]
        self._scale, self._unit = [1] * (depth + 1), 1
        self._share: list[Any] = [1 if game.exact else 1 / cards for cards in left]
        if game.exact:
            for drawn in reversed(range(depth)):
                self._scale[drawn] = self._scale[drawn + 1] * left[drawn]
            self._unit = math.lcm(*{worth.denominator for worth in (self._bust, *self._payoffs)})
            self._payoffs = [w.numerator * (self._unit // w.denominator) for w in self._payoffs]
            self._bust = int(self._bust * self._unit)

    def _values_in(self, target: int, slots: list[Plane], drawn: int) -> Plane:
        """The values in a phase, or of games that end with `drawn` cards out besides the hand."""
        if target >= 0:
            return slots[self._game.phases[target].slot]
        if target == BUST or not self._game.exact:
            return self._payoffs
        pairs = zip(self._payoffs, self._hands.details, strict=True)
        return [payoff * self._scale[drawn + details[0]] for payoff, details in pairs]

    def _plane(self) -> Plane:
        from array import array

        zero: Any = [0] if self._game.exact else array("d", [0])
        return zero * len(self._hands.scores)  # type: ignore[no-any-return]

    def _ratio(self, numerator: Any, denominator: int) -> Number:
        from fractions import Fraction

        return Fraction(numerator, denominator) if self._game.exact else float(numerator)

    def _each_hand(self, budget: Budget, done: float, *, reverse: bool = False) -> Iterator[int]:
        """The hands in order, reporting progress through one phase from `done` on."""
        hands = range(len(self._hands.scores))[:: -1 if reverse else 1]
        for start in range(0, len(hands), 1024):
            budget.report(done + start / len(hands) / len(self._game.phases))
            yield from hands[start : start + 1024]

    def _check_size(self, keep: bool, lists_scores: bool, budget: Budget) -> None:
        game = self._game
        numbers = sum(kind.is_number for kind in game.kinds)
        modifiers = [kind.copies for kind in game.kinds if not kind.is_number]
        sizes = [math.comb(numbers, held) for held in range(min(game.room, numbers) + 1)]
        variants = math.prod(copies + 1 for copies in modifiers)
        hands, open_hands = (min(sum(s) * variants, 10**200) for s in (sizes, sizes[: game.room]))
        planes = game.slots + 3 + keep * sum(not phase.is_forced for phase in game.phases)
        depth = len(sizes) + sum(modifiers) + max(phase.drawn for phase in game.phases)
        digits = depth * game.cards.bit_length() / 30 if game.exact else 0
        cell_bytes = 40 + 4 * digits if game.exact else 8
        edges = open_hands * (len(game.kinds) - min(game.room - 1, numbers / 2))
        seconds = (
            len(game.phases) * (hands * STATE_SECONDS + edges * EDGE_SECONDS) * (1 + digits / 20)
        )
        budget.check(
            hands * (HAND_BYTES + planes * cell_bytes)
            + edges * EDGE_BYTES
            + lists_scores * min(hands, game.score_count) * SCORE_BYTES,
            (seconds + edges * 10 * EDGE_SECONDS) / PATIENCE,
        )
