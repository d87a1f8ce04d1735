"""A plain deck, and how it is played."""

from __future__ import annotations

from ... import BUSTS as BUSTS
from ... import MEAN as MEAN
from ... import SUCCESS as SUCCESS
from ...objective import FOR_AVERAGE
from .rule import Hand, LiveTest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from ...._common.types import Number


class Deck:
    """What is left to draw, from a hand with that `score` and that many copies that bust it.

    numbers: (value, copies) of those not held.
    extras: the value of each card that scores but takes up no room.
    room: how many more numbers may be taken.
    """

    def __init__(
        self,
        numbers: Iterable[tuple[int, int]],
        score: int = 0,
        busts: int = 0,
        exact: bool = False,
        extras: Sequence[int] = (),
        room: int | None = None,
        *,
        rule: int = FOR_AVERAGE,
        threshold: int = 0,
    ) -> None:
        self.numbers, self.extras = sorted(numbers, reverse=True), extras
        self.room = None if room is None or room > len(self.numbers) else room
        self.score, self.busts, self.exact = score, busts, exact
        self.rule, self.target = rule, threshold
        self.kinds = [(value, 1) for value in extras] + self.numbers
        self.cards = busts + sum([copies for _, copies in self.kinds])
        self.worth = sum([value * copies for value, copies in self.kinds])
        values = [value for value, _ in self.kinds]
        self.live = LiveTest(values, len(extras), self.room, score, rule, threshold)

    @property
    def first_hand(self) -> Hand:
        return self.worth - self.score * self.busts, self.score, self.busts, 0, 1

    @property
    def is_live(self) -> bool:
        return self.cards > 0 and self.live.draws_on(self.first_hand)

    @property
    def is_all_singles(self) -> bool:
        return self.cards == len(self.kinds)

    def takes_room(self, number: int) -> bool:
        return self.room is not None and number >= len(self.extras)

    def with_number(self, hand: Hand, number: int) -> Hand:
        gain, score, busts, held, ways = hand
        value, copies = self.kinds[number]
        gain -= score * (copies - 1) + value * (busts + 2 * copies - 1)
        return gain, score + value, busts + copies - 1, held | 1 << number, ways * copies

    def ratio(self, numerator: int, denominator: int = 1) -> Number:
        if not self.exact:
            return numerator / denominator
        from fractions import Fraction

        return Fraction(numerator, denominator)
