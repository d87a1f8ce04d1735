"""How games end: a pass forward through a table's choices."""

from math import inf
from typing import Any, TypeAlias

from ...._common.budget import Budget
from ...._common.types import Number
from .. import frees_on_failure
from .induction import Plane, Table
from .phases import BUST, END

# The chance of each final score, busts apart; of a bust; of a full hand; and, if it was asked for,
# that of each score being the last at which the player could have stopped before a bust.
Endings: TypeAlias = tuple[dict[int, Number], Number, Number, dict[int, Number]]


@frees_on_failure
def table_endings(table: Table, stop_at: float, with_busts: bool, budget: Budget) -> Endings:
    plan, hands, scale = table.plan, table.hands, table.scale
    # If play always stops and only a bust pays, a draw is worth its risk until the next choice.
    risks = table.solve([0] * len(hands.scores), 1, -inf, budget) if with_busts else {}
    slots = [table.plane() for _ in range(plan.slots)]
    slots[plan.phases[0].slot][0] = 1
    ends, busts_after, bust = table.plane(), table.plane(), 0
    for index, phase in enumerate(plan.phases):
        chances, is_free = slots[phase.slot], not phase.effects.forced
        for hand in table.each_hand(budget, index / len(plan.phases)):
            chance, chances[hand] = chances[hand], 0
            if not chance:
                continue
            drawn, busts, copies, children = hands.details[hand]
            drawn += phase.drawn
            is_over = (
                drawn >= plan.cards or busts < 0 or (is_free and hands.scores[hand] >= stop_at)
            )
            if is_over or not table.draws_at(index, hand):
                ends[hand] += chance * scale[drawn]
                continue
            if is_free and with_busts:
                busts_after[hand] += chance * risks[index][hand]
            chance *= table.share[drawn]
            moves = [(n, phase.after_card, to) for n, to in zip(copies, children, strict=True)]
            moves.append((busts - phase.forgiven, phase.after_duplicate, hand))
            moves += [(count, target, hand) for count, target in phase.actions]
            for count, target, child in moves:
                if target == BUST:
                    bust += chance * count * scale[drawn + 1]
                elif target == END:
                    ends[child] += chance * count * scale[drawn + 1]
                else:
                    slots[plan.phases[target].slot][child] += chance * count
    full = sum(ends[hand] for hand in hands.full)
    return (
        _by_score(table, ends, budget),
        table.ratio(bust, scale[0]),
        table.ratio(full, scale[0]),
        _by_score(table, busts_after, budget),
    )


def _by_score(table: Table, chances: Plane, budget: Budget) -> dict[int, Number]:
    sums: dict[int, Any] = {}
    for hand in table.each_hand(budget, 1.0):
        if chances[hand]:
            score = table.hands.scores[hand]
            sums[score] = sums.get(score, 0) + chances[hand]
    return {score: table.ratio(ways, table.scale[0]) for score, ways in sums.items()}
