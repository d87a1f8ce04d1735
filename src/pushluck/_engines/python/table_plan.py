"""The shape of a table and what it will cost; the twin of `compiled/table/plan.pxd`."""

import math
from collections import Counter
from typing import NamedTuple

from ..._common.budget import Budget
from ..._common.limits import MAX_SCORE
from .. import ADDER, FLIP_THREE, FREEZE, MULTIPLIER, NUMBER, SECOND_CHANCE
from ..position import EncodedPosition, score_of
from . import PATIENCE
from .phases import PHASE_BYTES, Supply, build_phases

# For CPython 3.11 on Flip 7: the bytes by tracemalloc, and the times of the two inner loops.
HAND_BYTES, EDGE_BYTES, SCORE_BYTES = 450, 24, 200
STATE_SECONDS, EDGE_SECONDS = 0.8e-6, 0.04e-6


class Kind(NamedTuple):
    copies: int
    is_number: bool
    points: int
    added: int
    factor: int


class TablePlan:
    def __init__(self, turn: EncodedPosition, budget: Budget) -> None:
        max_cards, alone = turn.rules[:2]
        self.turn = turn
        self.kinds: list[Kind] = []
        self.kind_of: dict[int, int] = {}  # by a card's place in the turn
        active: Counter[int] = Counter()
        for card, (role, amount, copies) in enumerate(turn.cards):
            active[role] += copies * (alone or role not in (FLIP_THREE, FREEZE))
            if copies and role in (NUMBER, ADDER, MULTIPLIER):
                self.kind_of[card] = len(self.kinds)
                amounts = amount * (role == NUMBER), amount * (role == ADDER)
                factor = amount if role == MULTIPLIER else 1
                self.kinds.append(Kind(copies, role == NUMBER, *amounts, factor))
        points = sorted(kind.points for kind in self.kinds if kind.is_number)
        self.cards = turn.busts + active.total()
        # The numbers that fill the hand; one more than there are if none do.
        self.room = min(len(points) + 1, max_cards - turn.held)
        self._bound_scores(points)
        duplicates = turn.busts + active[NUMBER] - len(points)
        self.supply = Supply(active[SECOND_CHANCE], duplicates, active[FLIP_THREE], active[FREEZE])
        self.phases, self.phase_of = build_phases(turn, self.supply, budget)
        self.slots = max([phase.slot for phase in self.phases]) + 1

    def _bound_scores(self, points: list[int]) -> None:
        turn = self.turn
        factor = turn.factor
        for kind in self.kinds:
            factor = min(factor * max(kind.factor, 1) ** min(kind.copies, 64), MAX_SCORE + 1)
        added = turn.added + sum([kind.added * kind.copies for kind in self.kinds])
        lowest = min(turn.points + sum([value for value in points[: self.room] if value < 0]), 0)
        highest = max(turn.points + sum([value for value in points[-self.room :] if value > 0]), 0)
        sizes = range(turn.held, turn.held + min(self.room, len(points)) + 1)
        self.lowest = min(score_of(turn.rules, lowest, factor, 0, held) for held in sizes)
        self.highest = max(score_of(turn.rules, highest, factor, added, held) for held in sizes)
        if max(-self.lowest, self.highest, factor) > MAX_SCORE:
            turn.refuse_scores()

    def check_size(self, exact: bool, keep: bool, lists_scores: bool, budget: Budget) -> None:
        numbers = sum(kind.is_number for kind in self.kinds)
        modifiers = [kind.copies for kind in self.kinds if not kind.is_number]
        sizes = [math.comb(numbers, held) for held in range(min(self.room, numbers) + 1)]
        variants = math.prod(copies + 1 for copies in modifiers)
        hands, open_hands = (min(sum(s) * variants, 10**200) for s in (sizes, sizes[: self.room]))
        planes = self.slots + 3 + keep * sum(not phase.effects.forced for phase in self.phases)
        depth = len(sizes) + sum(modifiers) + max(phase.drawn for phase in self.phases)
        digits = depth * self.cards.bit_length() / 30 if exact else 0
        cell_bytes = 40 + 4 * digits if exact else 8
        edges = open_hands * (len(self.kinds) - min(self.room - 1, numbers / 2))
        seconds = (
            len(self.phases) * (hands * STATE_SECONDS + edges * EDGE_SECONDS) * (1 + digits / 20)
        )
        budget.check(
            hands * (HAND_BYTES + planes * cell_bytes)
            + edges * EDGE_BYTES
            + len(self.phases) * PHASE_BYTES
            + lists_scores * min(hands, self.highest - self.lowest + 1) * SCORE_BYTES,
            (seconds + edges * 10 * EDGE_SECONDS) / PATIENCE,
        )
