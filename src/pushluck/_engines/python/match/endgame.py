# cython: annotation_typing=False, infer_types=True
"""The exact chance of the last player in, by backward induction over every hand and pile.

A position has two parts. One is what has been drawn of the cards that are no attacks. The other is
a lane: the attack cards that are left, and what is pending. Each of the first has a row, with the
chance to win in every lane.
"""

# ruff: noqa: F403, F405
from collections.abc import Callable, Sequence

from ...python.match.primitives import *

VERSION = built_version()
ROWS_AT_A_TIME = 64  # between two calls of `count_rows`


class Row:
    """The chance to win in each lane."""

    def __init__(self, memory: Memory, lanes: int) -> None:
        self.values = floats(memory, lanes)


class Chase:
    """One player draws from one pile.

    numbers: the value and the copies of each that the hand lacks.
    modifiers: what each adds, what it multiplies by, and its copies.
    lanes: for each, whether the player may stay, the lane after a card that is no attack, and for
        each attack its copies and the lane after it, which is an earlier one. Lane 0 is the end.
    chance_at: the chance to win on a score, which is 1 from `winning` up and never falls.
    reshuffled: the row once the whole pile is drawn, given whether a second chance is then held.
    count_rows: hears of the work as it is done, and may raise to end it.
    """

    def __init__(
        self,
        numbers: Sequence[tuple[int, int]],
        modifiers: Sequence[tuple[int, int, int]],
        lanes: Sequence[Sequence[int]],
        bonus: int,
        winning: int,
        chance_at: Callable[[int], float],
        reshuffled: Callable[[bool], Sequence[float]],
        count_rows: Callable[[int], None],
    ) -> None:
        self.memory: Memory = []
        self.bonus, self.winning, self.if_bust = bonus, winning, chance_at(0)
        self.chance_at, self.reshuffled, self.count_rows = chance_at, reshuffled, count_rows
        self.rows: dict[int, Row] = {}
        self.chances: dict[float, float] = {}
        self.numbers, self.kinds = len(numbers), len(numbers) + len(modifiers)
        self.points, self.times = floats(self.memory, self.kinds), floats(self.memory, self.kinds)
        self.copies = ints(self.memory, self.kinds)
        for kind in range(self.numbers):
            self.points[kind], self.copies[kind] = numbers[kind]
        self.scores_only_rise = all(times for _, times, _ in modifiers)
        for kind in range(self.numbers, self.kinds):
            self.points[kind], self.times[kind], self.copies[kind] = modifiers[kind - self.numbers]
        self.lanes = size = len(lanes)
        self.sums = floats(self.memory, size)
        self.may_stay, self.after_card = ints(self.memory, size), ints(self.memory, size)
        self.freezes, self.after_freeze = ints(self.memory, size), ints(self.memory, size)
        self.threes, self.after_three = ints(self.memory, size), ints(self.memory, size)
        for at in range(self.lanes):
            self.may_stay[at], self.after_card[at] = lanes[at][:2]
            self.freezes[at], self.after_freeze[at] = lanes[at][2:4]
            self.threes[at], self.after_three[at] = lanes[at][4:]

    def solve(
        self,
        points: float,
        factor: float,
        added: float,
        room: int,
        is_protected: bool,
        duplicates: int,
        second_chances: int,
    ) -> list[float]:
        """The row of a hand with room for so many more numbers. The last two count the pile."""
        modifiers = 0
        for kind in range(self.numbers, self.kinds):
            modifiers += self.copies[kind]
        # What has been drawn is one integer, with a digit for each kind of card.
        bases = [2, second_chances + 2, second_chances + 1, modifiers + 1, *[2] * self.numbers]
        bases += [self.copies[kind] + 1 for kind in range(self.numbers, self.kinds)]
        digits = [1]
        for base in bases:
            digits.append(digits[len(digits) - 1] * base)
        _, self.one_duplicate, self.one_second_chance, self.one_modifier = digits[:4]
        self.digits, self.first_modifier = digits[4:], digits[4 + self.numbers]
        self.duplicates, self.second_chances = duplicates, second_chances
        values = self.row(int(is_protected), points, factor, added, room, is_protected).values
        return [values[lane] for lane in range(self.lanes)]

    def chance(self, score: float) -> float:
        if score >= self.winning:
            return 1.0
        chance = self.chances.get(score)
        if chance is None:
            chance = self.chances[score] = self.chance_at(int(score))
        return chance

    def row(
        self, drawn: int, points: float, factor: float, added: float, room: int, is_protected: bool
    ) -> Row:
        score = points * factor + added
        # To a hand that is sure to win, it matters how many modifiers have come, but not which.
        is_sure = score >= self.winning and self.scores_only_rise
        key = drawn % self.first_modifier if is_sure else drawn
        row = self.rows.get(key)
        if row is None:
            if len(self.rows) % ROWS_AT_A_TIME == 0:
                self.count_rows(ROWS_AT_A_TIME)
            row = self.rows[key] = Row(self.memory, self.lanes)
            self.fill(row.values, drawn, points, factor, added, room, is_protected)
        return row

    def fill(
        self,
        values: Floats,
        drawn: int,
        points: float,
        factor: float,
        added: float,
        room: int,
        is_protected: bool,
    ) -> None:
        """First sum over the cards that are no attacks, as they do the same in every lane."""
        cards, ending = self.duplicates + self.second_chances, 0.0
        for kind in range(self.kinds):
            copies = self.copies[kind]
            if not copies:
                continue
            cards += copies
            more, after = self.points[kind], drawn + self.digits[kind]
            if kind >= self.numbers:
                self.copies[kind] -= 1
                after, times = after + self.one_modifier, factor * self.times[kind]
                row = self.row(after, points, times, added + more, room, is_protected)
            elif room > 1:
                self.copies[kind] = 0
                self.duplicates += copies - 1
                row = self.row(after, points + more, factor, added, room - 1, is_protected)
                self.duplicates -= copies - 1
            else:
                ending += copies * self.chance((points + more) * factor + added + self.bonus)
                continue
            self.copies[kind] = copies
            add_scaled(values, 0, row.values, 0, self.lanes, copies)
        if self.second_chances:
            self.second_chances -= 1
            after = (drawn + self.one_second_chance) | 1
            row = self.row(after, points, factor, added, room, True)
            self.second_chances += 1
            add_scaled(values, 0, row.values, 0, self.lanes, self.second_chances)
        if self.duplicates and is_protected:
            self.duplicates -= 1
            row = self.row(drawn + self.one_duplicate - 1, points, factor, added, room, False)
            self.duplicates += 1
            add_scaled(values, 0, row.values, 0, self.lanes, self.duplicates)
        else:
            ending += self.duplicates * self.if_bust

        reshuffled = () if cards else self.reshuffled(is_protected)
        for lane in range(self.lanes):
            self.sums[lane] = ending + values[lane]
        values[0] = stay = self.chance(points * factor + added)
        for lane in range(1, self.lanes):
            size = cards + self.freezes[lane] + self.threes[lane]
            if not size:
                values[lane] = reshuffled[lane]
                continue
            draw = self.sums[self.after_card[lane]]
            draw += self.freezes[lane] * values[self.after_freeze[lane]]
            draw += self.threes[lane] * values[self.after_three[lane]]
            values[lane] = max(draw / size, stay) if self.may_stay[lane] else draw / size
