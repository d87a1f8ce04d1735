"""The action cards, reduced to a graph of phases.

A phase is everything about a position but the numbers and modifiers in the hand.
"""

from typing import NamedTuple

from ...._common.actions import FLIP_THREE, FORCED_DRAWS, FREEZE, SECOND_CHANCE, Effects, outcome
from ...._common.budget import Budget
from ...._common.limits import MAX_PHASES, refuse_phases

END = -1  # the game is over and the hand is scored
BUST = -2
PHASE_BYTES = 1400  # the peak by tracemalloc, over the number of phases


class Actions(NamedTuple):
    """Those drawn so far, and what they have left in force."""

    second_chances: int
    forgiven: int  # only how many duplicates were forgiven matters, not which
    flip_threes: int
    freezes: int
    effects: Effects


class Supply(NamedTuple):
    second_chances: int
    duplicates: int
    flip_threes: int
    freezes: int


Target = Actions | int  # an int is END or BUST
Moves = tuple[Target, Target, list[tuple[int, Target]]]


class Phase(NamedTuple):
    """Targets are later phases, the phase itself (`after_card`, unless forced), END or BUST."""

    effects: Effects
    drawn: int  # cards out of the deck that are not in the hand
    forgiven: int
    after_card: int
    after_duplicate: int
    actions: list[tuple[int, int]]  # (copies left, target)
    slot: int  # phases that are never needed together share the memory of one slot


def build_phases(
    start: Effects, supply: Supply, budget: Budget
) -> tuple[list[Phase], dict[Actions, int]]:
    """The phases that can follow the first, and the place of each in that list."""
    moves: dict[Actions, Moves] = {}
    unvisited = [Actions(0, 0, 0, 0, start)]
    while unvisited:
        state = unvisited.pop()
        if state in moves:
            continue
        if len(moves) == MAX_PHASES:
            refuse_phases()
        if len(moves) % 1000 == 999:
            budget.check(len(moves) * PHASE_BYTES, 0)
            budget.report(0.0)
        card, duplicate, actions = moves[state] = _moves(state, supply)
        targets = (card, duplicate, *[target for _, target in actions])
        unvisited += [target for target in targets if not isinstance(target, int)]

    place = {state: index for index, state in enumerate(sorted(moves, key=_order))}

    def find(target: Target) -> int:
        budget.report(0.0)
        return target if isinstance(target, int) else place[target]

    links = [
        (find(card), find(duplicate), [(copies, find(target)) for copies, target in actions])
        for card, duplicate, actions in map(moves.__getitem__, place)
    ]
    slots = _share_slots([[a, b, *[target for _, target in rest]] for a, b, rest in links])
    return [
        Phase(state.effects, sum(state[:4]), state.forgiven, *link, slot)
        for state, link, slot in zip(place, links, slots, strict=True)
    ], place


def _moves(state: Actions, supply: Supply) -> Moves:
    """Where a new number or modifier leads, where a duplicate does, and each action card."""

    def to(card: str | None, is_duplicate: bool = False, **counts: int) -> Target:
        result = outcome(card, is_duplicate, state.effects.is_protected)
        if result == "bust":
            return BUST
        effects = state.effects.after(card, result, alone=True)  # or it would not be in the supply
        return END if effects.is_frozen else state._replace(effects=effects, **counts)

    duplicate: Target = BUST
    if state.forgiven < supply.duplicates:
        duplicate = to(None, is_duplicate=True, forgiven=state.forgiven + 1)
    actions = []
    for name, card in _ACTION_CARDS.items():
        drawn, copies = getattr(state, name), getattr(supply, name)
        if drawn < copies:
            actions.append((copies - drawn, to(card, False, **{name: drawn + 1})))
    return to(None), duplicate, actions


_ACTION_CARDS = {"second_chances": SECOND_CHANCE, "flip_threes": FLIP_THREE, "freezes": FREEZE}


def _order(state: Actions) -> tuple[int, ...]:
    """Rises with every move. Of such orders, this one keeps few phases in use at a time."""
    forced_so_far = FORCED_DRAWS * state.flip_threes - state.effects.forced
    return forced_so_far, state.freezes, state.flip_threes, state.second_chances + state.forgiven


def _share_slots(targets: list[list[int]]) -> list[int]:
    """Going backward, a phase holds a slot until the first phase that leads to it is done."""
    first_source: dict[int, int] = {}
    for source, its_targets in enumerate(targets):
        for target in its_targets:
            if target > source:
                first_source.setdefault(target, source)
    slots = [0] * len(targets)
    free: list[int] = []
    used = 0
    for source in reversed(range(len(targets))):
        slots[source], used = (free.pop(), used) if free else (used, used + 1)
        free += [slots[t] for t in set(targets[source]) if first_source.get(t) == source]
    return slots
