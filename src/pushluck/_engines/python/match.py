"""The sums behind the chances of a match: one hand's round, and the race to the goal.

A round's outcomes, and their utilities, are lists of OUTCOMES floats: first a bust, and then each
gain on the present score from 0 up. The last entry also stands for every larger gain.
"""

from collections.abc import Sequence
from itertools import accumulate, product
from operator import mul

OUTCOMES = 160
MARGINS = 16  # steps in which later rounds tell apart how far past the goal a total lands
MAX_ROUNDS = 64
ROUNDING = 1e-9
BARE, PROTECTED, OPEN = range(3)  # a second chance is out of reach, is held, or may yet come
BUST = -1


class Prospects:
    """What may become of one hand, which gains at most one modifier and one second chance.

    Hands with as many new numbers and the same sum share a cell, and so their mean risk. A cell
    has a lane for each stage of the second chance and each modifier, the first being none.

    `first` counts the pile for the next card, and `later` for those after it: each number, each
    modifier, second chances, and cards that do nothing. `held` has places in `numbers`.
    """

    def __init__(
        self,
        numbers: Sequence[int],
        modifiers: Sequence[tuple[int, int]],
        first: Sequence[float],
        later: Sequence[float],
        held: Sequence[int],
        points: int,
        factor: int,
        room: int,
        bonus: int,
        is_protected: bool,
    ) -> None:
        kinds = len(numbers)
        self._modifiers, self._second_chances = later[kinds:-2], later[-2]
        self._width = width = len(modifiers) + 1
        self._stages = 1 + (PROTECTED if is_protected else OPEN if later[-2] else BARE)
        self._lanes = lanes = self._stages * width
        fresh = [kind for kind in range(kinds) if later[kind] and kind not in held]
        self._moves: list[list[tuple[float, int]]] = []  # for each cell: copies, and where to
        self._risks: list[float] = []
        busts = sum(later[kind] for kind in held)
        cells = self._link([(numbers[kind], later[kind]) for kind in fresh], busts, room)
        self._counts, self._room = [count for count, _ in cells], room
        self._outcomes = [
            [
                1 + min(max(gain, 0), OUTCOMES - 2)
                for added, times in [(0, 1), *modifiers]
                for gain in [
                    ((points + more) * times - points) * factor + added + bonus * (count == room)
                ]
            ]
            for count, more in cells
        ]
        start = lanes - width
        self._opening = [
            *[(first[kind], cells[1, numbers[kind]] * lanes + start) for kind in fresh],
            *[(first[kind], 0 if is_protected else BUST) for kind in held],
            *[(first[kinds + lane - 1], start + lane) for lane in range(1, width)],
            (first[-2], start - width * (self._stages > OPEN)),
            (first[-1], start),
        ]
        self._cards = sum(first)

    def _link(
        self, fresh: list[tuple[int, float]], busts: float, room: int
    ) -> dict[tuple[int, int], int]:
        """Number the cells by (new numbers, their sum), and find the moves and risk of each.

        A hand weighs the product of its numbers' copies. The hands of a cell that hold a number
        are those of an earlier cell that lacked it, which gives the share that still lack it.
        """
        cells, order = {(0, 0): 0}, [(0, 0)]
        holding = [[0.0] * len(fresh)]
        for cell, (count, points) in enumerate(order):
            weight = sum(holding[cell]) / count if count else 1.0
            moves, risk = [], 0.0
            for kind, (value, copies) in enumerate(fresh if count < room else ()):
                share = holding[cell][kind] / weight
                risk += share * max(copies - 1, 0)
                if share < 1 - ROUNDING:
                    child = cells.setdefault((count + 1, points + value), len(cells))
                    if child == len(order):
                        order.append((count + 1, points + value))
                        holding.append([0.0] * len(fresh))
                    moves.append((copies * (1 - share), child))
                    holding[child][kind] = weight * copies * (1 - share)
            self._moves.append(moves)
            self._risks.append(risk + busts)
        return cells

    def draw_value(
        self, utility: Sequence[float], forced: float, stopped: float, pushed: float
    ) -> float:
        """The worth of a draw, with `forced` in all, and then of playing for the utility.

        At each choice, a draw is denied with chance `stopped`, and a stay with `pushed`.
        """
        return self._solve(utility, forced, stopped, pushed)[0]

    def outcomes(
        self, utility: Sequence[float], forced: float, stopped: float, pushed: float
    ) -> list[float]:
        """The chance of each outcome of such play, in which the first draw too is a choice."""
        value, draws = self._solve(utility, forced, stopped, pushed)
        first = _draw_chance(value, utility[1], forced, stopped, pushed)
        return self._follow(draws, first, 0, 0, 1)

    def peaks(self, forced: float, stopped: float, pushed: float) -> list[float]:
        """The highest gain within reach of a player who draws until it is enough.

        Only a bust on a draw that was no choice loses what was reached before it.
        """
        return self._follow(None, _unless_forced(1 - stopped, forced), forced, stopped, pushed)

    def _drawn(self, cell: int, stage: int, modifier: int) -> int:
        return max(self._counts[cell] + (modifier > 0) + self._stages - 1 - stage, 1)

    def _side_moves(self, cell: int, stage: int, modifier: int) -> list[tuple[float, int]]:
        """The cards that bring no new number: their copies, and the lane that they lead to."""
        width = self._width
        moves = [(self._risks[cell], modifier if stage == PROTECTED else BUST)]
        if stage == OPEN:
            moves.append((self._second_chances, PROTECTED * width + modifier))
        if not modifier:
            moves += [(n, stage * width + 1 + at) for at, n in enumerate(self._modifiers)]
        return moves

    def _solve(
        self, utility: Sequence[float], forced: float, stopped: float, pushed: float
    ) -> tuple[float, list[float]]:
        """Backward induction: the first draw's value, and the chance of a draw at each place."""
        lanes, width = self._lanes, self._width
        values = [0.0] * (len(self._moves) * lanes)
        draws = values.copy()
        for cell in reversed(range(len(self._moves))):
            count, moves, here = self._counts[cell], self._moves[cell], cell * lanes
            fresh = sum([copies for copies, _ in moves])
            for stage in range(self._stages):
                for modifier in reversed(range(width)):
                    lane = stage * width + modifier
                    values[here + lane] = stay = utility[self._outcomes[cell][modifier]]
                    if count == self._room:
                        continue
                    cards, worth = fresh, sum([n * values[to * lanes + lane] for n, to in moves])
                    for copies, to in self._side_moves(cell, stage, modifier):
                        cards += copies
                        worth += copies * (utility[0] if to == BUST else values[here + to])
                    if cards:
                        drawn = self._drawn(cell, stage, modifier)
                        chance = _draw_chance(worth / cards, stay, forced - drawn, stopped, pushed)
                        draws[here + lane] = chance
                        values[here + lane] += chance * (worth / cards - stay)
        worths = [n * (utility[0] if to == BUST else values[to]) for n, to in self._opening]
        return sum(worths) / self._cards, draws

    def _follow(
        self, draws: list[float] | None, first: float, forced: float, stopped: float, pushed: float
    ) -> list[float]:
        """Pass the chance of each place on to the next. With no `draws`, no one stays by choice."""
        lanes, width = self._lanes, self._width
        reach, outcomes = [0.0] * (len(self._moves) * lanes), [0.0] * OUTCOMES

        def bust(chance: float, outcome: int, owed: float) -> None:
            lost = _unless_forced(pushed, owed)
            outcomes[0] += chance * lost
            outcomes[outcome] += chance * (1 - lost)

        outcomes[1] = 1 - first
        for copies, to in self._opening:
            if to == BUST:
                bust(first * copies / self._cards, 1, forced)
            else:
                reach[to] += first * copies / self._cards
        for cell, moves in enumerate(self._moves):
            here, fresh = cell * lanes, sum([copies for copies, _ in moves])
            for stage, modifier in product(reversed(range(self._stages)), range(width)):
                lane, outcome = stage * width + modifier, self._outcomes[cell][modifier]
                sides = self._side_moves(cell, stage, modifier)
                cards = fresh + sum([copies for copies, _ in sides])
                if not reach[here + lane] or not cards or self._counts[cell] == self._room:
                    outcomes[outcome] += reach[here + lane]
                    continue
                owed = forced - self._drawn(cell, stage, modifier)
                going = draws[here + lane] if draws else _unless_forced(1 - stopped, owed)
                outcomes[outcome] += reach[here + lane] * (1 - going)
                each = reach[here + lane] * going / cards
                for copies, to in moves:
                    reach[to * lanes + lane] += copies * each
                for copies, to in sides:
                    if to == BUST:
                        bust(copies * each, outcome, owed)
                    else:
                        reach[here + to] += copies * each
        return outcomes


def _draw_chance(draw: float, stay: float, forced: float, stopped: float, pushed: float) -> float:
    return _unless_forced(1 - stopped if draw - stay > ROUNDING * stay else pushed, forced)


def _unless_forced(chance: float, forced: float) -> float:
    """A forced draw is certain, and part of one is the chance of one."""
    return chance + (1 - chance) * min(forced, 1) if forced > 0 else chance


class Walk:
    """When and how a total reaches the goal, if its rounds are independent.

    A finish is a round and a margin, in the order that wins: sooner first, and then higher.
    """

    def __init__(self, gains: Sequence[float], horizon: int, step: int) -> None:
        """`gains` has the chance of each score in a round, and `step` is a margin's width."""
        scores = [(score, chance) for score, chance in enumerate(gains) if chance]
        now = [[0.0] * MARGINS for _ in range(horizon + 1)]
        for need in range(1, horizon + 1):
            for score, chance in scores:
                if score >= need:
                    now[need][max(MARGINS - 1 - (score - need) // step, 0)] += chance
        self.rows = [row.copy() for row in now]  # for each need, the chance of each finish
        for _ in range(1, MAX_ROUNDS):
            if sum(self.rows[horizon]) > 1 - 1e-6:
                break
            columns = [column[::-1] for column in zip(*now, strict=True)]
            now = [
                [sum(map(mul, gains, column[horizon - need :])) for column in columns]
                for need in range(horizon + 1)
            ]
            for row, more in zip(self.rows, now, strict=True):
                row += more
        for row in self.rows:
            row.append(max(1 - sum(row), 0))
        self.horizon = horizon

    def finishes(self, need: int) -> list[float]:
        return self.rows[need]


class Runner:
    """A player in the race, who is `need` short of the goal, or `bust_need` after a bust.

    In later rounds a need counts as `need * scale + shift`, which brings a far goal within reach.
    """

    def __init__(self, walk: Walk, need: int, bust_need: int, scale: float, shift: float) -> None:
        self._walk = walk
        self._needs = [bust_need, *range(need, need - OUTCOMES + 1, -1)]
        self._rows = [min(max(n * scale + shift, 1), walk.horizon) for n in self._needs]

    def rival(self, outcomes: Sequence[float], last: Sequence[float]) -> "Rival":
        """The player as others meet them. `last` has the outcomes if this round is the last."""
        finishes = self._walk.rows
        reach = [0.0] * (len(finishes) + 1)
        for need, row, chance in zip(self._needs, self._rows, outcomes, strict=True):
            if need > 0:
                reach[int(row)] += chance * (1 - row % 1)
                reach[int(row) + 1] += chance * (row % 1)
        mixed = [0.0] * len(finishes[0])
        for chance, finish in zip(reach, finishes, strict=False):
            if chance:
                mixed = [a + chance * b for a, b in zip(mixed, finish, strict=True)]
        return Rival(self._needs[1], self._needs[0], last, _beaten(mixed[::-1])[::-1])

    def utility(self, rivals: Sequence["Rival"]) -> list[float]:
        """The chance to win after each outcome. A tie with a rival counts as a half."""
        finishes = self._walk.rows
        ahead = [1.0] * len(finishes[0])
        for rival in rivals:
            ahead = list(map(mul, ahead, rival.later))
        utility = []
        for need, row in zip(self._needs, self._rows, strict=True):
            chance = 1.0
            if need > 0:
                chance = sum(map(mul, ahead, finishes[int(row)]))
                if row % 1:
                    chance += row % 1 * (sum(map(mul, ahead, finishes[int(row) + 1])) - chance)
            else:
                for rival in rivals:
                    chance *= rival.beaten_now(need)
            utility.append(chance)
        return utility


class Rival:
    """The chance that this player is beaten, by each finish and in this round."""

    def __init__(self, need: int, bust_need: int, last: Sequence[float], later: list[float]):
        self._need, self._bust_need, self._bust = need, bust_need, last[0]
        self._below = _beaten([*last[1:], 0.0])
        self.later = later

    def beaten_now(self, need: int) -> float:
        gain = self._need - need
        if_bust = (self._bust_need > need) + (self._bust_need == need) / 2
        return self._bust * if_bust + (self._below[min(gain, OUTCOMES - 1)] if gain >= 0 else 0.0)


def _beaten(chances: list[float]) -> list[float]:
    """For results from worst to best: the chance of a worse one, and half that of the same."""
    return [total - own / 2 for total, own in zip(accumulate(chances), chances, strict=True)]
