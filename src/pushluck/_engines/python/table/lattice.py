"""Every hand that can be held."""

from ...._common.budget import Budget
from ...position import score_of
from .plan import TablePlan


class Hands:
    """Every hand that can follow the start, in order of size, and the cards that lead on."""

    def __init__(self, plan: TablePlan, budget: Budget) -> None:
        # A hand is known by its copies of each kind, as the digits of one number.
        # The index has them in hex, since sums of powers of two collide in an int's hash.
        position = plan.position
        self.places = [1]
        for kind in plan.kinds:
            self.places.append(self.places[-1] * (2 if kind.is_number else kind.copies + 1))
        self.index = {hex(0): 0}
        self.keys: list[int] = []
        self.scores: list[int] = []
        self.details: list[tuple[int, int, list[int], list[int]]] = []
        self.full: list[int] = []
        queue = [(0, 0, 0, position.busts, position.points, position.added, position.factor)]
        for hand, (key, held, drawn, busts, points, added, factor) in enumerate(queue):
            if not hand % 16:
                budget.report(0.0)
            copies, children = [], []
            for kind, place in zip(
                plan.kinds if held < plan.room else (), self.places, strict=False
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
            if held == plan.room:
                self.full.append(hand)
            self.keys.append(key)
            self.scores.append(
                score_of(position.rules, points, factor, added, position.held + held)
            )
            self.details.append((drawn, busts if held < plan.room else -1, copies, children))

    def after(self, hand: int, kind: int) -> int:
        return self.index[hex(self.keys[hand] + self.places[kind])]
