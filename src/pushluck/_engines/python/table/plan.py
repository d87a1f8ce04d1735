"""The shape of a table and what it will cost, worked out before any of it is built."""

import math
from typing import NamedTuple

from ...._common.budget import Budget
from ...._common.limits import MAX_SCORE, refuse_scores
from ... import ADDER, FLIP_THREE, FREEZE, MULTIPLIER, NUMBER, SECOND_CHANCE
from ...objective import FOR_TARGET, Objective
from ...position import EncodedPosition, score_of
from .. import PATIENCE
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
    def __init__(self, position: EncodedPosition, budget: Budget) -> None:
        pile = position.count_pile()
        self.position = position
        self.kinds: list[Kind] = []
        self.kind_of: dict[int, int] = {}  # by a card's place in the position
        for card, (role, amount, copies) in enumerate(position.cards):
            if copies and role in (NUMBER, ADDER, MULTIPLIER):
                self.kind_of[card] = len(self.kinds)
                amounts = amount * (role == NUMBER), amount * (role == ADDER)
                factor = amount if role == MULTIPLIER else 1
                self.kinds.append(Kind(copies, role == NUMBER, *amounts, factor))
        points = sorted(kind.points for kind in self.kinds if kind.is_number)
        self.cards, self.room, active = pile.active, pile.room, pile.copies
        self._bound_scores(points)
        duplicates = position.busts + active[NUMBER] - len(points)
        self.supply = Supply(active[SECOND_CHANCE], duplicates, active[FLIP_THREE], active[FREEZE])
        self.phases, self.phase_of = build_phases(position.effects, self.supply, budget)
        self.slots = max([phase.slot for phase in self.phases]) + 1

    def _bound_scores(self, points: list[int]) -> None:
        position = self.position
        factor = position.factor
        for kind in self.kinds:
            factor = min(factor * max(kind.factor, 1) ** min(kind.copies, 64), MAX_SCORE + 1)
        added = position.added + sum([kind.added * kind.copies for kind in self.kinds])
        lowest = min(
            position.points + sum([value for value in points[: self.room] if value < 0]), 0
        )
        highest = max(
            position.points + sum([value for value in points[-self.room :] if value > 0]), 0
        )
        sizes = range(position.held, position.held + min(self.room, len(points)) + 1)
        self.lowest = min(score_of(position.rules, lowest, factor, 0, held) for held in sizes)
        self.highest = max(score_of(position.rules, highest, factor, added, held) for held in sizes)
        if max(-self.lowest, self.highest, factor) > MAX_SCORE:
            refuse_scores()

    def check_size(self, objective: Objective, keep: bool, budget: Budget) -> None:
        exact, lists_scores = objective.exact, keep or objective.utility is not None
        numbers = sum(kind.is_number for kind in self.kinds)
        modifiers = [kind.copies for kind in self.kinds if not kind.is_number]
        sizes = [math.comb(numbers, held) for held in range(min(self.room, numbers) + 1)]
        variants = math.prod(copies + 1 for copies in modifiers)
        hands, open_hands = (min(sum(s) * variants, 10**200) for s in (sizes, sizes[: self.room]))
        kept = keep * sum(not phase.effects.forced for phase in self.phases)
        planes = self.slots + 3 + kept * (2 if objective.rule == FOR_TARGET else 1)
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
